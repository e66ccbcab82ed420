// The list of outputs, with a thumbnail of each.

/** @import { Output, Picture } from "./server.js" */
import { find, make } from "./dom.js";
import { put, toImage } from "./pixels.js";
import { choose, chosen, onChange } from "./state.js";

const list = find("outputs", HTMLElement);

/** @type {(Output & { radio: HTMLInputElement, canvas: HTMLCanvasElement })[]} */
let entries = [];

/** @returns {Output} The chosen output, or while the script lacks it, a material's colour or else the first. */
export const selectedOutput = () => named(chosen.output) ?? named("albedo") ?? entries[0];

/** @param {string | undefined} wanted */
const named = (wanted) => entries.find(({ name }) => name === wanted);

/** @param {Output[]} outputs */
export function declareOutputs(outputs) {
  /** @param {Output[]} some */
  const key = (some) => some.map(({ name, type }) => `${name}: ${type}`).join();
  if (key(outputs) === key(entries)) return;
  entries = outputs.map((output) => ({
    ...output,
    radio: make("input", { type: "radio", name: "output", value: output.name }),
    canvas: named(output.name)?.canvas ?? make("canvas", {}),
  }));
  const labels = entries.map(({ name, type, radio, canvas }) => {
    // A click on the output that is chosen already still asks to see it.
    radio.addEventListener("click", () => look(name));
    return make("label", { title: `${name}: ${type}` }, radio, canvas, make("span", {}, name));
  });
  list.replaceChildren(...labels);
  list.hidden = outputs.length < 2;
}

/** @param {Picture[]} pictures */
export function showThumbnails(pictures) {
  for (const picture of pictures) {
    const canvas = named(picture.name)?.canvas;
    if (canvas) put(canvas, toImage(picture));
  }
}

/** @param {number} places */
export function stepOutput(places) {
  const next = entries.at((entries.findIndex((entry) => entry === selectedOutput()) + places) % entries.length);
  if (!next) return;
  look(next.name);
  next.canvas.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {string} output */
const look = (output) => choose({ output, view: chosen.view === "tiled" ? "tiled" : "flat" });

onChange(() => entries.forEach((entry) => (entry.radio.checked = entry === selectedOutput())));
