// Whatever is sent to the table that isn't a move on the board: undo, hints, plans, votes, chat and standing orders.
import { hear, on, one } from "./dom.js";
import { showRouteOn } from "./map.js";
import { pick } from "./picking.js";
import { isPlaying, skip } from "./playback.js";
import { isSending, request, submit } from "./socket.js";

// Undos that were pressed before the last one was answered.
let undosOwed = 0;
let run = { first: null, repeats: 0 };

function press(button) {
  const message = JSON.parse(button.dataset.send);
  if (button.dataset.sure && !confirm(button.dataset.sure)) return;
  if (message.type !== "order") button.closest("dialog")?.close();
  if (["undo", "reveal"].includes(message.type) && isPlaying()) skip();
  // The Day's report is read before the next hand is shown.
  if (message.type === "reveal" && isPlaying()) return;
  if (button.matches(".undo") && isSending()) undosOwed++;
  else if (["undo", "moves"].includes(message.type)) submit(message) && pick("");
  else request(message);
}

function payUndos() {
  const undo = one("#tools .undo");
  if (!undo) undosOwed = 0;
  if (!undosOwed || isSending()) return;
  undosOwed--;
  press(undo);
}

on("click", "[data-send]", press);
hear("settled", payUndos);
hear("answer", (answer) => answer === "refused" && (undosOwed = 0));

// Two quick clicks are a double click, but a third shows that each was meant.
hear("repeated", ({ control, first }) => {
  if (!control.matches(".undo")) return;
  run = { first, repeats: run.first === first ? run.repeats + 1 : 1 };
  undosOwed += run.repeats === 2 ? 2 : Number(run.repeats > 2);
  payUndos();
});

on("submit", "[data-send-form]", (form, event) => {
  event.preventDefault();
  request({ type: form.dataset.sendForm, ...Object.fromEntries(new FormData(form)) });
});

// An answer is shown where it was asked for, however far the panel has been scrolled.
new MutationObserver(() => one("#advice").textContent && one("#advice").scrollIntoView({ block: "nearest" })).observe(one("#advice"), { childList: true });

showRouteOn("[data-route]", (step) => JSON.parse(step.dataset.route));
