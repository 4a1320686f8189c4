// The connection to the table: sending, sorting what arrives, and mending a break.
import { one, tell } from "./dom.js";
import { enqueue, swap } from "./playback.js";

const PING_EVERY = 5000;
const OPENS_TRIED = 3;
const SIGNED_OUT = 4401;
const GONE = 4404;

const table = one("#table");
const offline = one("#offline");
// The extension's wrapper, and the browser's own socket inside it.
let socket = null;
let current = null;
let received = null;
let unanswered = 0;
// The move or undo that was sent, until the table answers.
let sending = null;
// Whether something else was sent, of which the table has said nothing since.
let requested = false;
let failedOpens = 0;
let reachedWithoutSocket = 0;

function setSending(message) {
  sending = message;
  table.classList.toggle("sending", message !== null);
}

export const isSending = () => sending !== null;

export function send(message) {
  // The extension would keep it for the next socket, and so make a move that the player is told was lost.
  const open = socket !== null && offline.hidden && current.readyState === WebSocket.OPEN;
  if (open) current.send(JSON.stringify(message));
  return open;
}

/** Send something that a person asked for, or tell them that it can't be sent. */
export function request(message) {
  requested = send(message);
  if (!requested) {
    one("#menu").close();
    warn("You weren't connected, so that wasn't sent. Please try it again.");
    tell("answer", "unsent");
  }
  return requested;
}

/** Send something that changes the board, once. Unless told otherwise, the table first warns of what it would cost. */
export function submit(message) {
  const whole = { warn: true, revision: Number(table.dataset.revision), ...message };
  if (isSending() || !request(whole)) return false;
  setSending(whole);
  return true;
}

function warn(text) {
  const dismiss = Object.assign(document.createElement("button"), { textContent: "Got it" });
  dismiss.dataset.dismiss = "";
  one("#refusal").replaceChildren(Object.assign(document.createElement("p"), { textContent: text }), dismiss);
}

function lost(...words) {
  offline.replaceChildren(...(words.length ? words : ["Your connection to the table is lost. Reconnecting…"]));
  offline.hidden = false;
  delete table.dataset.connected;
}

function askIfSure(message) {
  const dialog = one("#confirm");
  dialog.returnValue = "";
  dialog.onclose = () => (dialog.returnValue ? submit({ ...message, warn: false }) : tell("answer", "declined"));
  dialog.showModal();
}

const ping = () => send({ type: "ping", hidden: document.hidden });

function connected({ board }) {
  if (!offline.hidden) {
    if (sending && board <= sending.revision) warn("Your last move didn't reach the table. Please make it again.");
    else if (requested && !sending) warn("The connection broke, and your last request may not have reached the table.");
    tell("answer", "unsent");
  }
  offline.hidden = true;
  table.dataset.connected = "";
  ping();
}

function receive(frames) {
  const marks = frames.at(-1).dataset;
  const { now, answer, revision, since, whole } = marks;
  if (now) {
    const asked = sending;
    swap(frames[0]);
    if (answer) requested = false;
    if (["refused", "warned"].includes(answer)) setSending(null);
    if (answer === "warned") askIfSure(asked);
    return tell("answer", answer);
  }
  if (!whole && since !== received) return send({ type: "refresh" });
  received = revision;
  if (whole) connected(marks);
  const done = answer || whole;
  if (done && sending && (answer || marks.board > sending.revision)) tell("accepted");
  tell("received", marks);
  if (done) {
    requested = false;
    setSending(null);
  }
  enqueue(frames, Boolean(answer));
}

table.addEventListener("htmx:wsBeforeMessage", (event) => {
  event.preventDefault();
  socket = event.detail.socketWrapper;
  unanswered = failedOpens = reachedWithoutSocket = 0;
  const holder = Object.assign(document.createElement("template"), { innerHTML: event.detail.message });
  receive([...holder.content.children]);
});

table.addEventListener("htmx:wsClose", ({ detail }) => {
  // A socket that was given up on may close long after its successor has opened.
  if (detail.event.target !== current) return;
  if (detail.event.code === GONE) return lost("This table has closed. Reload the page to see why.");
  if (detail.event.code === SIGNED_OUT) setTimeout(returnOnceSignedIn, 2000);
  else if (++failedOpens >= OPENS_TRIED && navigator.onLine) return sayIfBlocked();
  lost();
});

// Where the site answers and its sockets don't, something in between is stopping them.
async function sayIfBlocked() {
  const site = await fetch(one("link[rel=icon]").href, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if ("connected" in table.dataset) return;
  reachedWithoutSocket = site?.ok ? reachedWithoutSocket + 1 : 0;
  if (reachedWithoutSocket < 2) return lost();
  lost(
    "The site answers, but the table's live connection (a WebSocket) can't be opened. A network, VPN or proxy may be " +
      "blocking it: try another network. If you run this site behind a proxy, it must pass WebSockets on, and " +
      "STATIONMASTER_URL must be this page's address.",
  );
}

// Another tab may hold a new session already, after a change of password, or may sign in later.
async function returnOnceSignedIn() {
  const account = await fetch("/accounts/", { method: "HEAD", redirect: "manual" }).catch(() => null);
  if (account?.ok) return socket ? socket.reconnect() : location.reload();
  const href = `/accounts/sign-in/?next=${encodeURIComponent(location.pathname)}`;
  lost("You have been signed out. ", Object.assign(document.createElement("a"), { href, textContent: "Sign in again to play on." }));
  addEventListener("focus", returnOnceSignedIn, { once: true });
}

const createSocket = htmx.createWebSocket;
htmx.createWebSocket = (url) => {
  if (current) {
    current.onclose = null;
    current.close();
  }
  const opening = createSocket(url);
  // A proxy may also hold the request, and never answer it.
  setTimeout(() => opening.readyState === WebSocket.CONNECTING && opening.close(), PING_EVERY);
  return (current = opening);
};

// A connection can die without closing, so silence counts as a break.
setInterval(() => {
  if (!offline.hidden || !socket) return;
  if (unanswered++ < 2) return ping();
  lost();
  socket.reconnect();
}, PING_EVERY);
document.addEventListener("visibilitychange", ping);
addEventListener("offline", () => {
  lost();
  socket?.reconnect();
});
