// Frames from the server are shown one at a time, at the player's own pace.
import { on, one, tell } from "./dom.js";
import { chipPlaces, runTrain, slideChips } from "./motion.js";
import { preference } from "./preferences.js";
import { sound } from "./sound.js";

const PAUSES = { full: 750, brief: 200 };
const PACES = { slow: 1.8, normal: 1, fast: 0.4, instant: 0 };
const ANNOUNCED = 20;

const queue = [];
const dayDialog = one("#day-dialog");
let timer = null;
let skipping = false;

export const isPlaying = () => queue.length > 0 || dayDialog.open;

export const swap = (frame) => htmx.swap(document.body, frame.innerHTML, { swapStyle: "none" });

function announce(line) {
  one("#ticker").textContent = line;
  const log = one("#announcer");
  log.append(Object.assign(document.createElement("p"), { textContent: line }));
  if (log.childElementCount > ANNOUNCED) log.firstChild.remove();
}

function show(frame, pace) {
  const { say, run, day, revision } = frame.dataset;
  const chips = pace && frame.innerHTML.includes('class="chip') && chipPlaces();
  swap(frame);
  if (revision) one("#table").dataset.revision = revision;
  tell("frame", frame.dataset);
  if (say) announce(say);
  if (pace) {
    tell("shown");
    if (chips) slideChips(chips, 550 * pace);
    if (run) runTrain(JSON.parse(run), 600 * pace);
  }
  if (!skipping) sound(frame.dataset.sound);
  if (day) dayDialog.showModal();
}

function playOn() {
  clearTimeout(timer);
  timer = null;
  while (queue.length && !dayDialog.open && timer === null) {
    const frame = queue.shift();
    const pace = skipping || document.hidden ? 0 : PACES[preference("pace")];
    show(frame, pace);
    const pause = (PAUSES[frame.dataset.pause] ?? 0) * pace;
    if (pause) timer = setTimeout(playOn, pause);
  }
  skipping = false;
  settle();
}

function settle() {
  one("#skip").hidden = !queue.length;
  one("#table").classList.toggle("playing", isPlaying());
  tell("shown");
  if (!isPlaying()) tell("settled");
}

export function enqueue(frames, own = false) {
  // A whole screen makes all that was waiting out of date, and a player's own act needn't wait for a pause to end.
  if (frames.some((frame) => frame.dataset.whole)) queue.length = 0;
  const prompt = !queue.length && (own || !frames[0].dataset.pause);
  queue.push(...frames);
  if (timer === null || prompt) playOn();
  else settle();
}

export function skip() {
  skipping = true;
  playOn();
}

on("click", "#skip", skip);
dayDialog.addEventListener("close", playOn);
document.addEventListener("visibilitychange", () => document.hidden && skip());
