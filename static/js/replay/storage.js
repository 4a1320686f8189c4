// A browser may deny storage to a page that is framed by another site. Preferences then last until it closes.
try {
  localStorage.getItem("theme");
} catch {
  const kept = new Map();
  const value = { getItem: (name) => kept.get(name) ?? null, setItem: (name, text) => kept.set(name, text) };
  Object.defineProperty(window, "localStorage", { value });
}
