// A browser may deny storage, to every site or to a page in a frame. Preferences then last until the page closes.
try {
  localStorage.getItem("theme");
} catch {
  const kept = new Map();
  const value = { getItem: (name) => kept.get(name) ?? null, setItem: (name, text) => kept.set(name, text) };
  Object.defineProperty(window, "localStorage", { value });
}

// Loaded before the page is drawn, so that a dark page never flashes light.
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "system";

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-toggle-theme]")) return;
  const { dataset } = document.documentElement;
  const dark = dataset.theme === "system" ? matchMedia("(prefers-color-scheme: dark)").matches : dataset.theme === "dark";
  dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
});
