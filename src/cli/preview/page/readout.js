// The value under the cursor: the file's levels at once, and the engine's floats when it has time.

/** @import { Order } from "./server.js" */
import { find } from "./dom.js";
import { pixelAt } from "./flat.js";
import { showFailure } from "./messages.js";
import { selectedOutput } from "./outputs.js";
import { hexadecimal, levelsAt } from "./pixels.js";
import * as server from "./server.js";
import { chosen } from "./state.js";
import { latest } from "./turns.js";

/** @type {Record<string, string>} */
const HINTS = {
  flat: "Drag to pan, and scroll to zoom.",
  tiled: "Four copies. Scroll to look closely at a seam.",
  sphere: "Drag to turn it, and with Shift to move the light.",
  plane: "Drag to turn it, and with Shift to move the light.",
};

const [swatch, levels, value, place, hint] = ["swatch", "levels", "value", "place", "hint"].map((id) => find(id, HTMLElement));

/** @type {number[] | undefined} */
let cursor;
/** @type {Order | undefined} What the picture was made from, once it is finished. */
let finished;

const under = () => (cursor && (chosen.view === "flat" || chosen.view === "tiled") ? pixelAt(cursor) : undefined);

/** @param {number[] | undefined} point */
export function pointAt(point) {
  cursor = point;
  showReadout(finished);
}

/** @param {Order | undefined} order */
export function showReadout(order) {
  finished = order;
  const found = under();
  swatch.hidden = !found;
  hint.textContent = found ? "" : HINTS[chosen.view];
  if (!found || !finished) value.textContent = "";
  levels.textContent = place.textContent = "";
  if (!found) return;

  const { picture, pixel } = found;
  const bytes = levelsAt(picture, pixel);
  swatch.style.background = hexadecimal(bytes);
  levels.textContent = picture.channels === 1 ? `${bytes[0]}/255`.padStart(7, "\u00a0") : hexadecimal(bytes);
  const [x0, y0, x1, y1] = picture.window;
  const p = [x0 + ((x1 - x0) * (pixel[0] + 0.5)) / picture.width, y1 - ((y1 - y0) * (pixel[1] + 0.5)) / picture.height];
  const digits = Math.max(1, Math.ceil(Math.log10(picture.width / (x1 - x0))));
  place.textContent = `p = ${p.map((coordinate) => coordinate.toFixed(digits)).join(", ")}`;
  exact.ask();
}

const exact = latest(async () => {
  const [order, pixel] = [finished, under()?.pixel];
  if (!order || !pixel) return;
  const components = await server.value(order, pixel);
  if (order !== finished || !under()) return;
  const { name, type } = selectedOutput();
  const parts = components.map((text) => written(Number(text.replace("inf", "Infinity")), type)).join(", ");
  value.textContent = `${name} = ${components.length > 1 ? `${type}(${parts})` : parts}`;
}, showFailure);

/** @type {(number: number, type: string) => string} */
function written(number, type) {
  if (type === "bool") return String(number !== 0);
  if (Number.isInteger(number) && Math.abs(number) < 1e10) return String(number);
  return Math.abs(number) >= 0.001 && Math.abs(number) < 1000 ? number.toFixed(4) : number.toPrecision(4);
}
