// The connection to the table: sending, sorting what arrives, and mending a break.
import { one, tell } from "./dom.js";
import { enqueue, swap } from "./playback.js";

const PING_EVERY = 5000;
const SIGNED_OUT = 4401;
const GONE = 4404;

const table = one("#table");
const offline = one("#offline");
// The extension's wrapper, and the browser's own socket inside it.
let socket = null;
let current = null;
let received = null;
let unanswered = 0;
// The revision that a move was sent against, until the table answers.
let sending = null;

function setSending(revision) {
  sending = revision;
  table.classList.toggle("sending", revision !== null);
}

export function send(message) {
  // The extension would keep it for the next socket, and so make a move that the player is told was lost.
  if (offline.hidden && current?.readyState === WebSocket.OPEN) current.send(JSON.stringify(message));
}

/** Send something that changes the game, once. */
export function submit(message) {
  if (sending !== null) return false;
  if (!socket || !offline.hidden) {
    warn("You are not connected, so that wasn't sent. Try again in a moment.");
    return false;
  }
  setSending(table.dataset.revision);
  send({ ...message, revision: Number(sending) });
  return true;
}

function warn(text) {
  const dismiss = Object.assign(document.createElement("button"), { textContent: "Got it" });
  dismiss.dataset.dismiss = "";
  one("#refusal").replaceChildren(Object.assign(document.createElement("p"), { textContent: text }), dismiss);
}

function lost(text = "Your connection to the table is lost. Reconnecting…") {
  offline.textContent = text;
  offline.hidden = false;
  delete table.dataset.connected;
}

function receive(frames) {
  const { now, answer, revision, since, whole } = frames.at(-1).dataset;
  if (now) {
    swap(frames[0]);
    if (answer === "refused") setSending(null);
    return tell("answer", answer);
  }
  if (!whole && since !== received) return send({ type: "refresh" });
  received = revision;
  if (whole) {
    const broken = !offline.hidden;
    offline.hidden = true;
    table.dataset.connected = "";
    if (broken && sending === revision) warn("Your last move didn't reach the table. Please make it again.");
  }
  if (sending !== null && sending !== revision) tell("accepted");
  enqueue(frames);
  setSending(null);
}

table.addEventListener("htmx:wsBeforeMessage", (event) => {
  event.preventDefault();
  socket = event.detail.socketWrapper;
  unanswered = 0;
  const holder = Object.assign(document.createElement("template"), { innerHTML: event.detail.message });
  receive([...holder.content.children]);
});

table.addEventListener("htmx:wsClose", ({ detail }) => {
  // A socket that was given up on may close long after its successor has opened.
  if (detail.event.target !== current) return;
  if (detail.event.code === GONE) return lost("This table has closed. Reload the page to see why.");
  lost();
  if (detail.event.code === SIGNED_OUT) setTimeout(returnOnceSignedIn, 2000);
});

// Another tab may hold a new session already, after a change of password, or may sign in later.
async function returnOnceSignedIn() {
  const account = await fetch("/accounts/", { method: "HEAD", redirect: "manual" }).catch(() => null);
  if (account?.ok) return socket.reconnect();
  lost("You have been signed out. Sign in again to play on.");
  addEventListener("focus", returnOnceSignedIn, { once: true });
}

const createSocket = htmx.createWebSocket;
htmx.createWebSocket = (url) => {
  if (current) {
    current.onclose = null;
    current.close();
  }
  return (current = createSocket(url));
};

// A connection can die without closing, so silence counts as a break.
setInterval(() => {
  if (!offline.hidden || !socket) return;
  if (unanswered++ < 2) return send({ type: "ping" });
  lost();
  socket.reconnect();
}, PING_EVERY);
addEventListener("offline", () => {
  lost();
  socket?.reconnect();
});
