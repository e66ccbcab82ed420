// The picture's options: size, seed, tiling and time.

/** @import { Script } from "./server.js" */
import { fill, find, follow, make } from "./dom.js";
import { choose, chosen, onChange } from "./state.js";

const SIDES = [128, 256, 512, 1024, 2048, 4096, 8192];
/** The time slider of an animation that never repeats grows by this many seconds. */
const ENDLESS_SPAN = 10;

const sizes = find("size", HTMLSelectElement);
const tile = find("tile", HTMLSelectElement);
const [seed, time, scrub, loop] = ["seed", "time", "scrub", "loop"].map((id) => find(id, HTMLInputElement));
const play = find("play", HTMLButtonElement);

/** @type {Script | undefined} */
let script;
let playing = 0;

/** @type {(script: Script, side?: number) => number[]} */
export function sizeOf({ size }, side = chosen.side) {
  return side ? size.map((own) => Math.max(1, Math.round((own * side) / Math.max(...size)))) : size;
}

/**
 * Follows a new version of the script. An option that it changes is no longer overridden.
 * @param {Script} next
 */
export function declareOptions(next) {
  if (script && String(script.size) !== String(next.size)) delete chosen.side;
  for (const option of /** @type {const} */ (["seed", "time", "tile", "looped"])) {
    if (script && script[option] !== next[option]) delete chosen[option];
  }
  script = next;
  const sides = [...new Set([...SIDES, Math.max(...next.size)])].sort((a, b) => a - b);
  sizes.replaceChildren(...sides.map((side) => make("option", { value: String(side) }, sizeOf(next, side).join(" × "))));
  find("timeline", HTMLFieldSetElement).disabled = next.motion === "still";
  find("still", HTMLElement).hidden = next.motion !== "still";
  if (next.motion === "still") pause();
}

const now = () => chosen.time ?? script?.time ?? 0;
const period = () => (script && (script.motion === "periodic" || (chosen.looped ?? script.looped)) ? script.duration : 0);

function display() {
  if (!script) return;
  sizes.value = String(Math.max(...sizeOf(script)));
  tile.value = chosen.tile ?? script.tile;
  loop.checked = chosen.looped ?? script.looped;
  fill(seed, chosen.seed ?? script.seed);
  fill(time, now());
  const span = period() || Math.max(script.duration, ENDLESS_SPAN * Math.ceil(now() / ENDLESS_SPAN || 1));
  if (period() || !scrub.matches(":active")) scrub.max = String(span);
  scrub.value = String(now());
}

function pause() {
  cancelAnimationFrame(playing);
  playing = 0;
  play.textContent = "Play";
  document.body.classList.remove("playing");
}

function start() {
  let [clock, seconds] = [performance.now(), now()];
  const tick = () => {
    // A tab that was hidden goes on from where it was.
    seconds += Math.min(performance.now() - clock, 500) / 1000;
    clock = performance.now();
    seconds %= period() || Infinity;
    choose({ time: Number(seconds.toFixed(3)) });
    playing = requestAnimationFrame(tick);
  };
  play.textContent = "Pause";
  document.body.classList.add("playing");
  tick();
}

/** @param {string} text */
function seek(text) {
  pause();
  choose({ time: Number(text) });
}

onChange(display);
sizes.addEventListener("input", () => choose({ side: Number(sizes.value) }));
tile.addEventListener("input", () => choose({ tile: tile.value }));
loop.addEventListener("input", () => choose({ looped: loop.checked }));
follow(seed, (text) => choose({ seed: Number(text) }), display);
follow(time, seek, display);
time.addEventListener("focus", pause);
scrub.addEventListener("input", () => seek(scrub.value));
play.addEventListener("click", () => (playing ? pause() : start()));
find("shuffle", HTMLButtonElement).addEventListener("click", () => choose({ seed: Math.floor(Math.random() * 10000) }));
