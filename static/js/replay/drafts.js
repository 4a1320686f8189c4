// Unsaved notes. A draft belongs to its move, remembers the note that it began from, and lasts as long as the tab.
import { on, one } from "../table/dom.js";

const key = `note drafts ${one("[name=initial-text]")?.form.action}`;
export let drafts = {};
// Storage may be denied, and the drafts then last as long as the page.
try {
  drafts = JSON.parse(sessionStorage[key] ?? "{}");
} catch {}

export function keep(move, draft) {
  drafts[move] = draft;
  try {
    sessionStorage[key] = JSON.stringify(drafts);
  } catch {}
}

on("input", "textarea[name=text]", ({ value: text, form: { elements } }) => {
  const seen = elements["initial-text"].value;
  keep(elements.move.value, text.trim() === seen ? undefined : { text, seen });
});
