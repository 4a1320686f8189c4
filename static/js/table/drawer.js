// The tabs of the reference drawer, and dialogs opened by a button.
import { all, hear, on, one, tell } from "./dom.js";

export function openTab(name) {
  for (const tab of all("[data-tab]")) tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  for (const pane of all("[data-pane]")) pane.hidden = pane.dataset.pane !== name;
  tell("tab", name);
}

function showTimes() {
  for (const time of all("time:empty")) {
    const when = new Date(time.dateTime);
    const today = when.toDateString() === new Date().toDateString();
    time.textContent = when.toLocaleString([], today ? { timeStyle: "short" } : { dateStyle: "short", timeStyle: "short" });
  }
}

on("click", "[data-tab]", (tab) => openTab(tab.dataset.tab));
on("click", "[data-open]", (button) => one(`#${button.dataset.open}`).showModal());
on("click", "[data-dismiss]", (button) => button.closest("[id]").replaceChildren());
hear("shown", showTimes);
openTab("history");
showTimes();
