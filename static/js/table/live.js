// The live table: its parts, and what happens when the turn changes hands.
import { all, hear, one, tell } from "./dom.js";
import "./chat.js";
import "./drawer.js";
import { mySeat, showDistrict } from "./map.js";
import { currentPick, pick } from "./picking.js";
import "./pointing.js";
import { preference } from "./preferences.js";
import "./repeats.js";
import "./requests.js";
import { sound } from "./sound.js";

const title = document.title;
let turn = "";
let asking = "";
let waits = null;
let keyboard = false;

const follows = () => preference("follow") === "on" && !currentPick();

function notify(words) {
  if (document.hidden && preference("notify") === "on" && window.Notification?.permission === "granted") {
    new Notification(`${words} in Station Master`, { body: title, tag: location.pathname }).onclick = () => focus();
  }
}

// The tab tells how the table stands now, however far behind the moves being shown are.
hear("received", ({ waits: now = "" }) => {
  document.title = now ? `${now} · ${title}` : title;
  if (now && waits !== null && now !== waits) notify(now);
  waits = now;
});

// Nothing that was said may outlast the hand that it was about, an undo, or a name.
let viewer = one("#prompt").dataset.viewer;
hear("frame", ({ whole, rewritten }) => {
  const now = one("#prompt").dataset.viewer;
  const stale = viewer !== now || rewritten ? "#ticker, #announcer, #pointer, #refusal, #missed, #warning" : whole && "#ticker";
  if (stale) for (const told of all(stale)) told.replaceChildren();
  if (stale && !one("#warning").textContent) one("#confirm").close();
  if (viewer !== now) tell("viewer", (viewer = now));
});

hear("frame", ({ seat, pause }) => seat && pause && follows() && showDistrict(seat));
hear("accepted", () => one("#refusal").replaceChildren());

hear("settled", () => {
  const now = one("#prompt").dataset;
  const question = `${now.turn} ${now.viewer} ${now.asking} ${one("#clock").textContent}`;
  if (question !== asking && now.turn === "mine" && !currentPick()) showDistrict(mySeat());
  if (question !== asking && now.turn === "theirs" && follows()) showDistrict(now.seat);
  if (now.turn !== turn) {
    if (now.turn === "mine" && turn) {
      sound("turn");
      one("#announcer").append(Object.assign(document.createElement("p"), { textContent: one("#prompt").textContent }));
    }
    if (now.turn === "over" && one("#result").childElementCount) one("#result-dialog").showModal();
    else one("#result-dialog").close();
  }
  // The same key again would answer the next question unread.
  if (question !== asking && document.activeElement.matches(".now [data-move]")) one("#prompt").focus({ preventScroll: !keyboard });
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
