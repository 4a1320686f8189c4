// The publisher's note dialog.
import { on, one } from "../table/dom.js";
import { drafts, keep } from "./drafts.js";
import { shownMove } from "./player.js";

const shownNote = () => one("#note-text")?.textContent ?? "";

function fill(move, saved) {
  const { elements } = one("#note textarea").form;
  elements.move.value = one("#note-move").textContent = move;
  elements.text.defaultValue = saved;
  elements.text.value = drafts[move]?.text ?? saved;
  elements["initial-text"].value = drafts[move]?.seen ?? saved;
  one("#note-discard").hidden = elements.text.value === saved;
}

on("click", "[data-open=note]", () => fill(shownMove(), shownNote()));
on("click", "#note-discard", ({ form: { elements } }) => {
  keep(elements.move.value);
  fill(elements.move.value, elements.text.defaultValue);
  elements.text.focus();
});
// Saving comes back to the note's own move.
if (drafts[shownMove()]?.text.trim() === shownNote()) keep(shownMove());
