// Which move is shown, and playing on from it. Frames come from the site, or from inside an exported file.
import { one, tell } from "../table/dom.js";
import { showDistrict } from "../table/map.js";
import { chipPlaces, runTrain, slideChips } from "../table/motion.js";
import { preference } from "../table/preferences.js";
import { sound } from "../table/sound.js";
import { draw } from "./pieces.js";

const PAUSE = 900;
// Milliseconds for each letter of a publisher's note, so that it can be read as the game plays.
const READING = 45;

export const opening = JSON.parse(one("#opening").textContent);

let load;
let { outline, move: shown } = opening;
let wanted = shown;
// A leap keeps the district that is on show, so that it can be seen to grow.
let follow = true;
let stale = false;
let loading = false;
let playing = false;
let timer;

export const seat = () => one("#seat")?.value ?? "";
export const shownMove = () => shown;
const speed = () => Number(one("#speed").value);

function announce({ marks }) {
  one("#table").dataset.move = shown;
  one("#count").textContent = `Move ${shown} of ${outline.last}`;
  one("#scrubber").max = outline.last;
  one("#ticker").textContent = marks.say;
  if (!playing) one("#announcer").replaceChildren(marks.say);
  if (follow && preference("follow") === "on") showDistrict(marks.seat);
  tell("shown");
  tell("moved", { move: shown, over: marks.over, actor: marks.actor });
}

function show(frame) {
  const chips = frame.move === shown + 1 && chipPlaces();
  ({ outline, move: shown } = frame);
  draw(frame.pieces);
  announce(frame);
  if (!chips) return;
  slideChips(chips, 550 / speed());
  if (frame.marks.run) runTrain(JSON.parse(frame.marks.run), 600 / speed());
  sound(frame.marks.sound);
}

/** One frame is asked for at a time, so a dragged scrubber skips what it has already passed. */
async function catchUp() {
  loading = true;
  try {
    while (stale) {
      stale = false;
      show(await load(wanted, seat()));
    }
    one("#trouble").hidden = true;
  } catch (error) {
    Object.assign(one("#trouble"), { textContent: error.message, hidden: false });
    play(false);
  }
  loading = false;
  wanted = one("#scrubber").value = shown;
  if (shown === outline.last) play(false);
  const reading = READING * (one("#note-text")?.textContent.length ?? 0);
  if (playing) timer = setTimeout(seek, (PAUSE + reading) / speed(), shown + 1);
}

export function seek(move = wanted, toItsDistrict = Math.abs(move - wanted) === 1) {
  follow = toItsDistrict;
  clearTimeout(timer);
  wanted = one("#scrubber").value = Math.max(0, Math.min(move, outline.last));
  stale = true;
  if (!loading) catchUp();
}

export function play(on = !playing) {
  clearTimeout(timer);
  playing = on;
  one("#play").textContent = playing ? "Pause" : "Play";
  if (playing) seek(wanted === outline.last ? 0 : wanted + 1);
}

export function step(unit, way) {
  play(false);
  if (unit === "move") seek(wanted + way);
  else if (way > 0) seek(outline[unit].find((start) => start > wanted) ?? Infinity);
  else seek(outline[unit].findLast((start) => start < wanted) ?? 0);
}

/** `loadFrame(move, seat)` gives a frame, or throws an error whose message is for the person watching. */
export function start(loadFrame) {
  load = loadFrame;
  announce(opening);
  one("#table").dataset.ready = "";
}
