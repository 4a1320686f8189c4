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

// A control keeps its own keys only for someone who came to it by Tab. After a click, they still drive the viewer.
let tabbed = false;
on("pointerdown", "*", () => (tabbed = false));

function onKey(event) {
  const { key, target } = event;
  if (target.closest("dialog") || event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === "Tab") tabbed = true;
  if (!KEYS[key] || (tabbed && target.closest(key === " " ? "select, button" : "select, .square"))) return;
  event.preventDefault();
  event.stopPropagation();
  if (!tabbed) target.blur();
  KEYS[key](event);
}
document.addEventListener("keydown", onKey, { capture: true });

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
