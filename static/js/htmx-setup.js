// The stock delay grows to a minute, which is too long to sit out of a game.
htmx.config.wsReconnectDelay = (retries) => Math.min(250 * 2 ** retries, 2000) * (0.5 + Math.random() / 2);

// The extension retries only after these codes. A server that stops cleanly sends another, and so does one that asks
// for a fresh connection. From 4400 up, it means not to come back.
document.addEventListener("htmx:wsClose", ({ detail: { event, socketWrapper } }) => {
  if (![1006, 1011, 1012, 1013].includes(event.code) && event.code < 4400) setTimeout(socketWrapper.reconnect, 1000);
});

// A dropped connection is shown on the page and mended, so it isn't also logged as an error.
const createWebSocket = htmx.createWebSocket;
htmx.createWebSocket = (url) => {
  const socket = createWebSocket(url);
  socket.addEventListener("error", (event) => event.stopImmediatePropagation());
  return socket;
};

// Idiomorph's own extension claims every kind of swap as inline, which leaves a wrapper round inserted pieces.
htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap: (style, target, fragment) => style === "morph" && Idiomorph.morph(target, fragment.children),
});

// An answer would undo what was changed while it was on its way, so it is dropped and the queued request asks again.
const changedSinceAsking = new WeakSet();
document.addEventListener("change", ({ target }) => changedSinceAsking.add(target.form ?? target), { capture: true });
document.addEventListener("htmx:beforeRequest", ({ target }) => changedSinceAsking.delete(target));
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (changedSinceAsking.has(detail.requestConfig.elt)) detail.shouldSwap = false;
});

// What a person is typing, or has opened, outlasts a swap.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element, change) =>
  !(name === "value" && element === document.activeElement) && !(name === "open" && change === "remove");
