import { all, on, tell } from "./dom.js";

const DEFAULTS = { zoom: "fit", pace: "normal", sound: "off", theme: "system", follow: "on", notify: "off" };

export const preference = (name) => localStorage.getItem(name) ?? DEFAULTS[name];

for (const select of all("[data-preference]")) select.value = preference(select.dataset.preference);

on("change", "[data-preference]", (select) => {
  localStorage.setItem(select.dataset.preference, select.value);
  document.documentElement.dataset.theme = preference("theme");
  tell("preference", select.dataset.preference);
});
