// Trains are seen to travel: chips slide along the Division, and a train follows its rails through a district.
import { all, one, spots } from "./dom.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");

export const chipPlaces = () => new Map(all(".chip").map((chip) => [chip.dataset.spot, chip.getBoundingClientRect()]));

export function slideChips(before, duration) {
  if (still.matches) return;
  for (const [name, to] of chipPlaces()) {
    const from = before.get(name);
    if (!from || (from.x === to.x && from.y === to.y)) continue;
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
    one(`.chip[data-spot="${name}"]`).animate({ transform: [start, "none"] }, { duration, easing: "ease-in-out" });
  }
}

/** `points` are measured in cards from where the train now stands. */
export function runTrain([spot, id, points], duration) {
  const square = spots(spot)[0];
  const train = square && one(`[data-spot="train:${id}"]`, square);
  if (still.matches || !train || !square.offsetParent) return;
  // A card clips its drawing, so a copy of the train travels above the map.
  const layer = train.ownerSVGElement.cloneNode();
  layer.classList.add("running");
  layer.append(train.cloneNode(true));
  for (const marked of all("[data-spot]", layer)) marked.removeAttribute("data-spot");
  square.append(layer);
  train.animate({ opacity: [0, 0] }, duration);
  const transform = points.map(([x, y]) => `translate(${x * 100}%, ${y * 100}%)`);
  layer.animate({ transform }, { duration, easing: "ease-in-out" }).finished.finally(() => layer.remove());
}
