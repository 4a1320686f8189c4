// The coach of a lesson or puzzle. The server says what to point at, and this finds it on the screen.
import { all, hear, one, spots } from "../table/dom.js";

const table = one("#table");
const coach = one("#coach");
let advised = null;
let shownTarget;

function targets({ pick = "", move, spot, choice }) {
  const picked = table.dataset.picked ?? "";
  if (pick && pick !== picked) return all(`button[data-pick="${CSS.escape(pick)}"]:not(.chip)`);
  if (spot) return spots(spot).flatMap((place) => all(".choice", place)[choice] ?? []);
  if (!move) return [];
  const buttons = all("[data-move]").filter((button) => button.dataset.move === JSON.stringify(move));
  // Something else that was picked may be covering the button.
  return buttons.some((button) => button.checkVisibility()) ? buttons : all("[data-unpick]");
}

function point() {
  for (const marked of all(".coached, .noticed")) marked.classList.remove("coached", "noticed");
  if (advised !== table.dataset.revision || table.matches(".playing")) return;
  const wanted = JSON.parse(one("#coaching").dataset.point);
  const noticed = (wanted.look ?? []).flatMap((selector) => all(selector));
  for (const element of noticed) element.classList.add("noticed");
  const found = targets(wanted).filter((element) => element.checkVisibility());
  for (const element of found) element.classList.add("coached");
  const [highest] = found.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top);
  // A phone shows only part of the table, and the more of the maps above the target, the better.
  const block = getComputedStyle(coach).position === "sticky" ? "end" : "nearest";
  if (highest === shownTarget) return;
  noticed[0]?.scrollIntoView({ block: "nearest", inline: "center" });
  highest?.scrollIntoView({ block, inline: "center" });
  shownTarget = highest;
}

async function advise() {
  const revision = table.dataset.revision;
  if (revision === advised) return point();
  const response = await fetch(coach.dataset.address).catch(() => null);
  const advice = response?.ok && (await response.text());
  // The table settles again after a lost connection, and after any move that overtook this request.
  if (!advice || revision !== table.dataset.revision || revision === advised) return;
  Idiomorph.morph(coach, advice, { morphStyle: "innerHTML" });
  [advised, shownTarget] = [revision, undefined];
  point();
}

hear("settled", advise);
// Deferred, so that the table has lit its own choices first.
for (const change of ["shown", "picked"]) hear(change, () => queueMicrotask(point));
// On a phone the coach stays at the top of the screen, and nothing may be scrolled to a place beneath it.
new ResizeObserver(() => document.documentElement.style.setProperty("--coach-height", `${coach.offsetHeight}px`)).observe(coach);
