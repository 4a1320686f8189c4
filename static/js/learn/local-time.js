// Times come in UTC, and are shown in the visitor's own zone.
import { all } from "../table/dom.js";

const format = new Intl.DateTimeFormat(undefined, { weekday: "long", hour: "numeric", minute: "2-digit", timeZoneName: "short" });

function localize() {
  for (const time of all("time[data-local]")) time.textContent = format.format(new Date(time.dateTime));
}

localize();
document.addEventListener("htmx:load", localize);
