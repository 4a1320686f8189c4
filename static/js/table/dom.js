export const one = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const spots = (name) => all(`[data-spot="${CSS.escape(name)}"]`);

/** Call `handle` with the nearest matching element, for an event anywhere on the page. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

/** Parts of the table tell each other things through events on the document. */
export const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));
export const hear = (name, handle) => document.addEventListener(`table:${name}`, (event) => handle(event.detail));

// Long enough that the mouse can cross other things on its way to a rule's link.
const LINGER = 110;

/** Call `ask` with whatever the focus or a finger comes to, or the mouse rests on unless it is already `explained`. */
export function onSpot(ask, explained) {
  let timer;
  const now = (element) => {
    clearTimeout(timer);
    ask(element);
  };
  on("pointermove", "*", (element) => {
    const spot = element.closest("[data-spot]");
    clearTimeout(timer);
    if (spot && !explained(spot)) timer = setTimeout(ask, LINGER, spot);
  });
  on("focusin", "[data-spot]", now);
  on("click", "[data-spot]", now);
}
