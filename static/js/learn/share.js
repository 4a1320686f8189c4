import { on, one } from "../table/dom.js";

on("click", "#copy", async () => {
  const result = one("#result-to-share");
  result.select();
  // A page served over plain HTTP, as on a LAN, has no clipboard.
  const copied = await navigator.clipboard?.writeText(result.value).then(() => true, () => false);
  one("#copied").textContent = copied ? "Copied." : "It is selected: copy it as you would any text.";
});
