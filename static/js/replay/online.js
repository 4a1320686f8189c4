// The viewer on the site: frames are fetched, and the address and the forms follow the move.
import { all, hear, on } from "../table/dom.js";
import { onPointing } from "./controls.js";
import "./notes.js";
import { draw } from "./pieces.js";
import { opening, seat, shownMove, start } from "./player.js";

// Browsers refuse a page that changes its address too often.
const ADDRESS_DELAY = 150;
const TROUBLES = {
  404: "This replay is no longer here.",
  429: "That is too many requests in a short time. Wait a little, and try again.",
};

async function ask(what, query) {
  const response = await fetch(`${opening.address}${what}/?${new URLSearchParams(query)}`).catch(() => null);
  if (response?.ok && !response.redirected) return response.json();
  throw new Error(TROUBLES[response?.status] ?? "The site didn't send that move. Try again, or reload the page.");
}

let addressTimer;
hear("moved", ({ move, over, actor }) => {
  const query = `?${new URLSearchParams(seat() ? { move, seat: seat() } : { move })}`;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", query), ADDRESS_DELAY);
  for (const field of all("#fork input[name=move]")) field.value = move;
  for (const number of all("[data-move-number]")) number.textContent = move;
  for (const field of all("[data-address]")) field.value = field.dataset.address + query;
  for (const link of all("[data-follows]")) link.search = query;
  for (const button of all("[data-unless-over]")) button.disabled = over;
  for (const field of all("#fork select")) field.value = seat() || actor;
});

on("focusin", "input[readonly]", (field) => field.select());

let latest;
onPointing(async (element) => {
  const move = shownMove();
  latest = element;
  const answer = await ask("point", { move, spot: element.dataset.spot }).catch(() => null);
  if (answer && latest === element && move === shownMove()) draw(answer.pieces);
});

start((move, seat) => ask("frame", { move, seat }));
