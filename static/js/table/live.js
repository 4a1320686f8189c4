// The live table: its parts, and what happens when the turn changes hands.
import { all, hear, one } from "./dom.js";
import "./drawer.js";
import { mySeat, showDistrict } from "./map.js";
import { currentPick, pick } from "./picking.js";
import "./pointing.js";
import { preference } from "./preferences.js";
import "./requests.js";
import { sound } from "./sound.js";

const title = document.title;
const chatForm = one("#chat-form");
let turn = "";
let asking = "";
let chatRead = null;
let keyboard = false;

const follows = () => preference("follow") === "on" && !currentPick();

function notify() {
  if (document.hidden && preference("notify") === "on" && window.Notification?.permission === "granted") {
    new Notification("Your turn in Station Master", { body: one("#prompt").textContent, tag: location.pathname }).onclick = () => focus();
  }
}

// On a shared device, nothing that was said about one player's hand may stay for the next.
let viewer = one("#prompt").dataset.viewer;
hear("frame", () => {
  if (viewer === one("#prompt").dataset.viewer) return;
  viewer = one("#prompt").dataset.viewer;
  for (const told of all("#ticker, #announcer, #pointer, #refusal, #missed, #confirm-reasons")) told.replaceChildren();
});

hear("frame", ({ seat, pause }) => seat && pause && follows() && showDistrict(seat));
hear("accepted", () => one("#refusal").replaceChildren());

hear("settled", () => {
  const now = one("#prompt").dataset;
  const question = `${now.turn} ${now.viewer} ${now.asking} ${one("#clock").textContent}`;
  if (question !== asking && now.turn === "mine" && !currentPick()) showDistrict(mySeat());
  if (question !== asking && now.turn === "theirs" && follows()) showDistrict(now.seat);
  if (now.turn !== turn) {
    document.title = now.turn === "mine" ? `Your turn · ${title}` : title;
    if (now.turn === "mine" && turn) {
      sound("turn");
      notify();
      one("#announcer").append(Object.assign(document.createElement("p"), { textContent: one("#prompt").textContent }));
    }
    if (now.turn === "over") one("#result-dialog").showModal();
    else one("#result-dialog").close();
  }
  [turn, asking] = [now.turn, question];
  // The button that was pressed may be gone, and a keyboard needs somewhere to go on from.
  if (keyboard && (document.activeElement === document.body || !document.activeElement.checkVisibility())) {
    if (currentPick()) pick(currentPick(), true);
    else one("#prompt").focus();
  }
});
addEventListener("keydown", () => (keyboard = true), true);
addEventListener("pointerdown", () => (keyboard = false), true);

hear("preference", (name) => name === "notify" && preference("notify") === "on" && window.Notification?.requestPermission());

function countUnread() {
  const lines = [...one("#chat").children].map((line) => line.id);
  if (chatRead === null || !chatForm.closest("[hidden]")) chatRead = lines[0] ?? "";
  one("#unread").textContent = (lines.includes(chatRead) ? lines.indexOf(chatRead) : lines.length) || "";
}

if (chatForm) {
  let sent = "";
  chatForm.addEventListener("submit", () => (sent = chatForm.text.value));
  hear("tab", countUnread);
  hear("answer", (answer) => {
    if (answer === "said" && chatForm.text.value === sent) chatForm.reset();
    countUnread();
  });
}
