// The publisher's note dialog. A draft belongs to its move, and lasts as long as the tab.
import { on, one } from "../table/dom.js";
import { opening, shownMove } from "./player.js";

const key = `note drafts ${opening.address}`;
let drafts = {};
// Storage may be denied, and the drafts then last as long as the page.
try {
  drafts = JSON.parse(sessionStorage[key] ?? "{}");
} catch {}

const shownNote = () => one("#note-text")?.textContent ?? "";

function keep(move, draft, saved) {
  drafts[move] = draft?.trim() === saved ? undefined : draft;
  try {
    sessionStorage[key] = JSON.stringify(drafts);
  } catch {}
}

function fill(move, saved) {
  const { elements } = one("#note textarea").form;
  elements.move.value = one("#note-move").textContent = move;
  elements.text.defaultValue = saved;
  elements.text.value = drafts[move] ?? saved;
  one("#note-discard").hidden = elements.text.value === saved;
}

on("click", "[data-open=note]", () => fill(shownMove(), shownNote()));
on("input", "#note textarea", (field) => keep(field.form.elements.move.value, field.value, field.defaultValue));
on("click", "#note-discard", ({ form: { elements } }) => {
  keep(elements.move.value);
  fill(elements.move.value, elements.text.defaultValue);
  elements.text.focus();
});
// Saving comes back to the note's own move.
keep(shownMove(), drafts[shownMove()], shownNote());
