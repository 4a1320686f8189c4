// Pointing at something, by mouse, focus or tap, asks the table what it is or why it won't do.
import { all, hear, on, one, spots } from "./dom.js";
import { currentPick } from "./picking.js";
import { send } from "./socket.js";

// Long enough that the mouse can cross other things on its way to a rule's link.
const LINGER = 110;

let timer = null;
let pointed = "";

function ask(spot) {
  clearTimeout(timer);
  pointed = spot;
  send({ type: "point", spot, pick: currentPick() });
}

function markBlocker() {
  for (const square of all(".blocker")) square.classList.remove("blocker");
  for (const square of spots(one("#pointer").dataset.blocker ?? "")) square.classList.add("blocker");
}

on("pointermove", "*", (element) => {
  const spot = element.closest("[data-spot]")?.dataset.spot;
  clearTimeout(timer);
  if (spot && spot !== pointed) timer = setTimeout(ask, LINGER, spot);
});
on("focusin", "[data-spot]", (element) => ask(element.dataset.spot));
on("click", "[data-spot]", (element) => ask(element.dataset.spot));
hear("answer", markBlocker);

let revision = one("#table").dataset.revision;
hear("settled", () => {
  // What was said may no longer be true.
  if (pointed && revision !== one("#table").dataset.revision) ask(spots(pointed).length ? pointed : "");
  revision = one("#table").dataset.revision;
});
