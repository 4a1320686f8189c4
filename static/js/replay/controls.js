// The viewer's buttons, scrubber and keys, and pointing at things.
import { hear, on, one, onSpot } from "../table/dom.js";
import "../table/drawer.js";
import { play, seek, step } from "./player.js";

function jump(move, toItsDistrict = false) {
  play(false);
  seek(move, toItsDistrict);
}

function changeSpeed(by) {
  const speed = one("#speed");
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + by, speed.length - 1));
}

const KEYS = {
  " ": () => play(),
  ArrowLeft: (event) => step(event.shiftKey ? "stage" : "move", -1),
  ArrowRight: (event) => step(event.shiftKey ? "stage" : "move", 1),
  PageUp: () => step("day", -1),
  PageDown: () => step("day", 1),
  Home: () => jump(0),
  End: () => jump(Infinity),
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
};

on("click", "#play", () => play());
on("click", "[data-step]", ({ dataset }) => step(dataset.step, Number(dataset.way)));
on("click", "[data-open]", () => play(false));
on("input", "#scrubber", (scrubber) => jump(scrubber.valueAsNumber));
on("change", "#seat", () => seek());
on("click", "[data-seek]", (link, event) => {
  event.preventDefault();
  jump(Number(link.dataset.seek), true);
});

on("keydown", "*", (element, event) => {
  const taken = element.closest(event.key === " " ? "dialog, select, button" : "dialog, select");
  if (!KEYS[event.key] || taken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key](event);
});

/** Call `explain` with whatever the mouse, the focus or a finger comes to rest on. */
export function onPointing(explain) {
  let pointed = null;
  onSpot((element) => explain((pointed = element)), (element) => element === pointed);
  // What was said may not be true of another move.
  const idle = one("#pointer").cloneNode(true);
  hear("moved", () => {
    if (pointed) one("#pointer").replaceWith(idle.cloneNode(true));
    pointed = null;
  });
}
