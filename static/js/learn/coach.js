// The coach of a lesson or puzzle. The server says what to point at, and this finds it on the screen.
import { all, hear, one, spots } from "../table/dom.js";

const PATIENCE = 10000;
const LONGEST_WAIT = 5000;

const table = one("#table");
const coach = one("#coach");
let advised = null;
let shownTarget;
let retry;
let failures = 0;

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

/** Words about an earlier board must not stay up as if they were about this one. */
function apologize(words) {
  const line = Object.assign(document.createElement("p"), { className: "lost", textContent: words });
  coach.replaceChildren(line);
  advised = null;
  point();
}

async function advise() {
  const revision = table.dataset.revision;
  clearTimeout(retry);
  if (revision === advised) return point();
  const response = await fetch(coach.dataset.address, { signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  const advice = response?.ok && (await response.text().catch(() => null));
  // The table settles again after any move that overtook this request.
  if (revision !== table.dataset.revision || revision === advised) return;
  if (advice) {
    Idiomorph.morph(coach, advice, { morphStyle: "innerHTML" });
    [advised, shownTarget, failures] = [revision, undefined, 0];
    return point();
  }
  if ([403, 404].includes(response?.status)) return apologize("The coach can no longer see this table. Reload the page.");
  apologize("The coach can't be reached. Your moves are kept. Trying again…");
  clearTimeout(retry);
  retry = setTimeout(advise, Math.min(250 * 2 ** failures++, LONGEST_WAIT));
}

hear("settled", advise);
// Deferred, so that the table has lit its own choices first.
for (const change of ["shown", "picked"]) hear(change, () => queueMicrotask(point));
// On a phone the coach stays at the top of the screen, and nothing may be scrolled to a place beneath it.
new ResizeObserver(() => document.documentElement.style.setProperty("--coach-height", `${coach.offsetHeight}px`)).observe(coach);
