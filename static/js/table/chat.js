// The chat's form, and telling the table that it has been read.
import { hear, one } from "./dom.js";
import { send } from "./socket.js";

const form = one("#chat-form");
// The line that is on its way, until the table answers.
let sent = null;

function markRead() {
  if (one("#unread").textContent && form.checkVisibility() && !document.hidden) send({ type: "read" });
}

if (form) {
  form.addEventListener("submit", (event) => {
    if (sent !== form.text.value) return void (sent = form.text.value);
    event.preventDefault();
    event.stopPropagation();
  });
  hear("tab", markRead);
  hear("answer", (answer) => {
    if (answer === "said" && form.text.value === sent) form.text.value = "";
    if (["said", "refused", "unsent"].includes(answer)) sent = null;
    markRead();
  });
  hear("viewer", (viewer) => form.player && (form.player.value = viewer));
}
