// Which district is shown and how large, and moving about it by keyboard.
import { all, hear, on, one, spots } from "./dom.js";
import { preference } from "./preferences.js";

const CARD = { width: 259, height: 150 };
const NORMAL_WIDTH = 180;
const FIT_WIDTHS = { least: innerWidth < 860 ? 120 : 104, most: 259 };
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const scroller = one("#map-scroll");
const scrolled = new Map();
let shown = null;

export const mySeat = () => one("#district-tabs").dataset.mine;
export const shownSeat = () => shown;

function squareWidth(district) {
  if (preference("zoom") !== "fit") return (NORMAL_WIDTH * preference("zoom")) / 100;
  const columns = Math.max(...[...district.children].map((row) => row.childElementCount));
  const across = (scroller.offsetWidth - 20) / columns;
  const rows = district.childElementCount - all(".margin", district).length / 2;
  const down = ((scroller.offsetHeight - 20) / rows) * (CARD.width / CARD.height);
  return Math.max(FIT_WIDTHS.least, Math.min(across, down, FIT_WIDTHS.most));
}

function lay() {
  one("#table").dataset.showing = shown;
  for (const tab of all("#district-tabs button")) tab.setAttribute("aria-pressed", tab.dataset.show === shown);
  // Whole pixels keep the rails of neighbouring cards in line.
  const width = Math.floor(squareWidth(one(`#district-${shown}`)));
  scroller.style.setProperty("--square-width", `${width}px`);
  scroller.style.setProperty("--square-height", `${Math.floor((width * CARD.height) / CARD.width)}px`);
}

/** Scroll the map alone, and never the page, to put something in its middle. */
export function centre(element, container = scroller) {
  const box = element.getBoundingClientRect();
  const frame = container.getBoundingClientRect();
  container.scrollBy(box.x + box.width / 2 - frame.x - frame.width / 2, box.y + box.height / 2 - frame.y - frame.height / 2);
}

export function showDistrict(seat) {
  if (seat === shown || !one(`#district-${seat}`)) return;
  if (shown !== null) scrolled.set(shown, [scroller.scrollLeft, scroller.scrollTop]);
  shown = seat;
  lay();
  if (scrolled.has(seat)) scroller.scrollTo(...scrolled.get(seat));
  else centre(spots(`square:${seat}:0,0`)[0]);
  centre(one(`#office-${seat}`), one("#division"));
}

function showRoute(names = []) {
  for (const square of all(".on-route")) square.classList.remove("on-route");
  for (const name of names) spots(name)[0]?.classList.add("on-route");
}

/** While one of these elements is pointed at, mark the squares that `routeOf` names. */
export function showRouteOn(selector, routeOf) {
  for (const type of ["pointerover", "focusin"]) on(type, selector, (element) => showRoute(routeOf(element)));
  for (const type of ["pointerout", "focusout"]) on(type, selector, () => showRoute());
}

hear("accepted", () => showRoute());
on("click", "[data-show]", (button) => showDistrict(button.dataset.show));

on("keydown", ".square", (square, event) => {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const [x, y] = square.dataset.spot.split(":")[2].split(",").map(Number);
  const next = spots(`square:${shown}:${x + step[0]},${y + step[1]}`)[0];
  if (next) (one(".choice", next) ?? one("button", next)).focus();
});

showDistrict(mySeat() || "0");
hear("shown", lay);
hear("preference", lay);
new ResizeObserver(lay).observe(scroller);
