// Which district is shown and how large, and moving about it by keyboard.
import { all, hear, on, one, spots } from "./dom.js";
import { preference } from "./preferences.js";

const CARD = { width: 259, height: 150 };
const NORMAL_WIDTH = 180;
// Below `easy` the empty columns at the sides are given up, and below `least` a finger would miss.
const FIT_WIDTHS = { least: 42, easy: 104, most: 259 };
// The padding round a district, and the least height of an empty row in rem, as the style sheet has them.
const PADDING = 8;
const MARGIN_REM = 2.2;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const scroller = one("#map-scroll");
const scrolled = new Map();
let shown = null;

export const mySeat = () => one("#district-tabs").dataset.mine;
export const shownSeat = () => shown;

const xOf = (square) => Number(square.dataset.spot.split(/[:,]/)[2]);
const westToEast = (selector) => all(selector, one(`#district-${shown}`)).sort((a, b) => xOf(a) - xOf(b));
const cards = () => westToEast(".square:not(.empty)");
// A square that offers several drawn choices needs the room to tell them apart.
const sharedSquare = () => one(`#district-${shown} .square:has(.choice + .choice svg)`);

function squareWidth(district) {
  if (preference("zoom") !== "fit") return (NORMAL_WIDTH * preference("zoom")) / 100;
  const across = (squares) => (scroller.offsetWidth - PADDING) / (xOf(squares.at(-1)) - xOf(squares[0]) + 1);
  const wide = Math.max(across(westToEast(".square")), Math.min(across(cards()), FIT_WIDTHS.easy));
  const margins = all(".margin", district).length;
  const [rows, room] = [district.childElementCount - margins, scroller.clientHeight - PADDING];
  const thinnest = MARGIN_REM * parseFloat(getComputedStyle(document.documentElement).fontSize);
  const high = Math.min(room / (rows + margins / 2), (room - margins * thinnest) / rows);
  const least = sharedSquare() && innerWidth < 860 ? FIT_WIDTHS.easy : FIT_WIDTHS.least;
  return Math.max(least, Math.min(wide, (high * CARD.width) / CARD.height, FIT_WIDTHS.most));
}

/** Put all of the cards in view if they fit, and otherwise the Office or a choice. */
function frameCards() {
  centre(sharedSquare() ?? spots(`square:${shown}:0,0`)[0]);
  const boxes = cards().map((card) => card.getBoundingClientRect());
  const [west, east, left] = [boxes[0].left, boxes.at(-1).right, scroller.getBoundingClientRect().left];
  if (east - west <= scroller.clientWidth) scroller.scrollBy((west + east - scroller.clientWidth) / 2 - left, 0);
}

function lay() {
  one("#table").dataset.showing = shown;
  for (const tab of all("#district-tabs button")) tab.setAttribute("aria-pressed", tab.dataset.show === shown);
  // Whole pixels keep the rails of neighbouring cards in line.
  const width = Math.floor(squareWidth(one(`#district-${shown}`)));
  const resized = scroller.style.getPropertyValue("--square-width") !== `${width}px`;
  scroller.classList.toggle("small", width < 80);
  scroller.style.setProperty("--square-width", `${width}px`);
  scroller.style.setProperty("--square-height", `${Math.floor((width * CARD.height) / CARD.width)}px`);
  if (resized) frameCards();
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
  else frameCards();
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
for (const news of ["shown", "settled", "picked", "preference"]) hear(news, lay);
new ResizeObserver(lay).observe(scroller);
