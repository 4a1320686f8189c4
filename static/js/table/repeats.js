// A double click, a double tap or a held key does one thing. The first half may already have been answered, and the
// second would land on whatever has taken the button's place.
import { tell } from "./dom.js";

const CONTROLS = "button, a, summary, .lit, [data-pick]";
const RUN_MS = 500;
const TAP_MS = 350;
const TAP_PX = 16;

let last = { timeStamp: -Infinity };

function repeats(click) {
  const since = click.timeStamp - last.timeStamp;
  // Safari counts no taps.
  if (click.pointerType === "touch") return since < TAP_MS && Math.hypot(click.x - last.x, click.y - last.y) < TAP_PX;
  return click.detail === 2 || (click.detail > 2 && since < RUN_MS);
}

addEventListener("click", (click) => {
  const control = click.target.closest(CONTROLS);
  if (!control || !repeats(click)) return void (last = click);
  click.stopPropagation();
  click.preventDefault();
  tell("repeated", { control, first: last });
}, true);

addEventListener("keydown", (key) => key.repeat && key.target.matches("button") && ["Enter", " "].includes(key.key) && key.preventDefault(), true);
