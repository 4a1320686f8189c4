// Pointing at something, by mouse, focus or tap, asks the table what it is or why it won't do.
import { all, hear, one, onSpot, spots } from "./dom.js";
import { currentPick } from "./picking.js";
import { send } from "./socket.js";

let pointed = "";

function ask(spot) {
  pointed = spot;
  send({ type: "point", spot, pick: currentPick() });
}

function markBlocker() {
  for (const square of all(".blocker")) square.classList.remove("blocker");
  for (const square of spots(one("#pointer").dataset.blocker ?? "")) square.classList.add("blocker");
}

onSpot(({ dataset }) => ask(dataset.spot), ({ dataset }) => dataset.spot === pointed);
hear("answer", markBlocker);

let revision = one("#table").dataset.revision;
hear("settled", () => {
  // What was said may no longer be true.
  if (pointed && revision !== one("#table").dataset.revision) ask(spots(pointed).length ? pointed : "");
  revision = one("#table").dataset.revision;
});
