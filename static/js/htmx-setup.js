// The stock delay grows to a minute, which is too long to sit out of a game.
htmx.config.wsReconnectDelay = (retries) => Math.min(250 * 2 ** retries, 2000) * (0.5 + Math.random() / 2);

// What a person is typing, or has opened, outlasts a swap.
Idiomorph.defaults.ignoreActiveValue = true;
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, _, change) => !(name === "open" && change === "remove");
