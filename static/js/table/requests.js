// Whatever is sent to the table that isn't a move on the board: undo, hints, plans, votes and standing orders.
import { on } from "./dom.js";
import { showRouteOn } from "./map.js";
import { pick } from "./picking.js";
import { isPlaying, skip } from "./playback.js";
import { send, submit } from "./socket.js";

on("click", "[data-send]", (button, event) => {
  // The first half of a double click may already have been answered, and the second would undo another move.
  if (event.detail > 1) return;
  const message = JSON.parse(button.dataset.send);
  if (button.dataset.sure && !confirm(button.dataset.sure)) return;
  if (message.type !== "order") button.closest("dialog")?.close();
  if (message.type === "undo" && isPlaying()) skip();
  if (!["undo", "moves"].includes(message.type)) return send(message);
  if (submit(message)) pick("");
});

on("submit", "[data-send-form]", (form, event) => {
  event.preventDefault();
  send({ type: form.dataset.sendForm, ...Object.fromEntries(new FormData(form)) });
});

showRouteOn("[data-route]", (step) => JSON.parse(step.dataset.route));
