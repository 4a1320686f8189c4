// The viewer in an exported file, which holds every frame.
import { one } from "../table/dom.js";
import { onPointing } from "./controls.js";
import { opening, start } from "./player.js";

const packed = await fetch(`data:application/gzip;base64,${one("#packed-frames").textContent}`);
const { store, frames, notes } = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).json();

function piece(place) {
  const [tag, id, attributes, content] = store[place];
  return [tag, id, attributes, typeof content === "string" ? content : content.map(piece)];
}

// With no engine to ask, a thing that changes is explained by its own label.
onPointing((element) => {
  const note = notes[element.dataset.spot.replace("supply:", "card:")];
  const labelled = element.closest("button") ?? one("button", element) ?? element;
  if (note) one("#pointer").innerHTML = note[3];
  else one("#pointer").textContent = labelled.ariaLabel ?? labelled.innerText;
});

start((move) => ({ move, pieces: frames[move][0].map(piece), marks: frames[move][1], outline: opening.outline }));
