// First-time notes. The server knows which one matters, and which have been seen.
import { hear, on, one } from "../table/dom.js";

const note = one("#note");
const form = one("#notes-form");
let asked = null;

// With its token in the body, a second request would be taken for the same form sent twice.
function post(address) {
  const headers = { "X-CSRFToken": form.csrfmiddlewaretoken.value };
  return fetch(address, { method: "POST", headers, body: new URLSearchParams({ notes: form.notes.value }) }).catch(() => null);
}

async function ask() {
  const revision = one("#table").dataset.revision;
  if (!note.dataset.address || form.notes.value === "off" || note.childElementCount || revision === asked) return;
  asked = revision;
  const response = await post(note.dataset.address);
  const text = response?.ok && !response.redirected && (await response.text());
  if (text) note.innerHTML = text;
}

hear("settled", ask);
hear("accepted", () => note.replaceChildren());

on("click", "#note button", () => {
  note.replaceChildren();
  asked = null;
  ask();
});

form.addEventListener("change", async () => {
  note.replaceChildren();
  await post(form.action);
  asked = null;
  ask();
});
