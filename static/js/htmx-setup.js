// The stock delay grows to a minute, which is too long to sit out of a game.
htmx.config.wsReconnectDelay = (retries) => Math.min(250 * 2 ** retries, 2000) * (0.5 + Math.random() / 2);

// A dropped connection is shown on the page and mended, so it isn't also logged as an error.
const createWebSocket = htmx.createWebSocket;
htmx.createWebSocket = (url) => {
  const socket = createWebSocket(url);
  socket.addEventListener("error", (event) => event.stopImmediatePropagation());
  return socket;
};

// What a person is typing, or has opened, outlasts a swap.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element, change) =>
  !(name === "value" && element === document.activeElement) && !(name === "open" && change === "remove");
