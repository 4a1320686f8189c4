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
