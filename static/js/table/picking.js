// Picking a card or train lights the choices that the server has already listed. No rule is known here.
import { all, hear, on, one, spots, tell } from "./dom.js";
import { centre, showDistrict, shownSeat, showRouteOn } from "./map.js";
import { isPlaying, skip } from "./playback.js";
import { submit } from "./socket.js";

const table = one("#table");
const choices = new WeakMap();
let picked = "";
let lit = "";
let afterwards = null;

export const currentPick = () => picked;

const offerFor = (pick) => (!pick || one("#openers[data-picking]")) && one(`[data-offer="${CSS.escape(pick || "now")}"]`);
const read = (element) => JSON.parse(element.textContent);

function play(move, option, keep) {
  const opener = read(one("#openers"))[option];
  if (submit({ type: "moves", moves: opener ? [opener, move] : [move] })) afterwards = keep ? picked : "";
}

function addChoice(place, name, choice, label, art) {
  place.classList.add("lit");
  if (!(place instanceof HTMLDivElement)) return choices.set(place, choice);
  const holder = one(".choices", place) ?? place.appendChild(Object.assign(document.createElement("div"), { className: "choices" }));
  const button = Object.assign(document.createElement("button"), { className: "choice", innerHTML: art });
  button.ariaLabel = name.startsWith("square:") ? `${label}, at ${name.split(":")[2]}` : label;
  choices.set(holder.appendChild(button), choice);
}

function light() {
  if (!offerFor(picked)) picked = "";
  const offer = offerFor(picked);
  for (const other of all(".offer")) other.hidden = other !== offer;
  table.dataset.picked = picked;
  for (const element of all("[data-pick]")) element.classList.toggle("picked", element.dataset.pick === picked);

  const [looks, places] = [one(".looks", offer), one(".spots", offer)];
  const wanted = isPlaying() ? [] : read(places);
  const signature = `${picked}${isPlaying()}${looks.textContent}${places.textContent}`;
  if (signature === lit && wanted.every(([name]) => spots(name).every((place) => place.matches(".lit")))) return;
  lit = signature;
  const focused = document.activeElement.matches(".choice") && document.activeElement.ariaLabel;
  for (const holder of all(".choices")) holder.remove();
  for (const place of all(".lit")) place.classList.remove("lit");
  const shared = read(looks);
  for (const [name, look, own] of wanted) {
    const [move, option, label, art] = shared[look];
    for (const place of spots(name)) addChoice(place, name, { move: { ...move, ...own }, option }, label, art);
  }
  if (focused) all(".choice").find((choice) => choice.ariaLabel === focused)?.focus();
}

/** Show a district in which something is lit, if the one in view has nothing. */
function reveal() {
  const squares = all(".square.lit");
  // On a phone the panels lie one below another.
  if (picked) one(squares.length ? ".map" : ".now").scrollIntoView({ block: "nearest" });
  if (!squares.length) return;
  if (!squares.some((square) => square.dataset.spot.startsWith(`square:${shownSeat()}:`))) showDistrict(squares[0].dataset.spot.split(":")[1]);
  const frame = one("#map-scroll").getBoundingClientRect();
  const inView = (box) => box.width && box.right > frame.left + 20 && box.left < frame.right - 20 && box.bottom > frame.top + 20 && box.top < frame.bottom - 20;
  if (!squares.some((square) => inView(square.getBoundingClientRect()))) centre(squares.find((square) => square.offsetParent));
}

export function pick(name, byKeyboard = false) {
  const before = picked;
  picked = name;
  light();
  reveal();
  tell("picked");
  if (!byKeyboard) return;
  const visible = (selector) => all(selector).find((element) => element.checkVisibility());
  const next = picked ? (visible(".offer .primary") ?? visible(".square .choice") ?? visible(".offer button")) : visible(`button[data-pick="${before}"]`);
  (next ?? one("#prompt")).focus();
}

function swapInSorter(button) {
  const first = one(".swapping", button.parentElement);
  button.classList.toggle("swapping", !first);
  if (!first || first === button) return;
  first.classList.remove("swapping");
  [first.innerHTML, button.innerHTML] = [button.innerHTML, first.innerHTML];
  [first.dataset.place, button.dataset.place] = [button.dataset.place, first.dataset.place];
}

function press(button) {
  const move = JSON.parse(button.dataset.move);
  const sorter = button.closest(".sorter");
  if (sorter) move.order = all("[data-place]", sorter).map((vehicle) => Number(vehicle.dataset.place));
  play(move, button.dataset.option, button.closest("[data-keep]"));
}

on("click", "[data-move], [data-pick], [data-unpick], [data-place], .choice, .lit", (element, event) => {
  if (isPlaying()) return skip();
  const choice = element.matches(".choice, .lit") && choices.get(element);
  if (choice) play(choice.move, choice.option, "keep" in offerFor(picked).dataset);
  else if (element.dataset.move) press(element);
  else if (element.dataset.place) swapInSorter(element);
  else if ("unpick" in element.dataset) pick("", !event.detail);
  else if (element.dataset.pick && offerFor(element.dataset.pick)) pick(element.dataset.pick === picked ? "" : element.dataset.pick, !event.detail);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || one("dialog[open]")) return;
  if (isPlaying()) skip();
  else if (picked) pick("", true);
});

showRouteOn(".choice", (button) => (choices.get(button).move.route ?? []).map((at) => `square:${shownSeat()}:${at}`));

hear("accepted", () => {
  picked = afterwards ?? picked;
  afterwards = null;
});
hear("answer", (answer) => ["refused", "declined"].includes(answer) && (afterwards = null));
hear("shown", light);
