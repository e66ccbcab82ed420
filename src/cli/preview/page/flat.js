// The flat views. Moving the single picture renders another window of the plane; moving the 2×2 one
// magnifies its pixels, since those are what must meet at a seam.

/** @import { Picture } from "./server.js" */
import { clamp, find, matchScreen, oncePerFrame } from "./dom.js";
import { put, toImage } from "./pixels.js";
import { choose, chosen } from "./state.js";

/** Further in, neighbouring pixels would be the same 32-bit `p`. */
const ZOOMS = [1 / 64, 4096];
const TILED_ZOOMS = [1, 256];
/** In widths of the picture. */
const FURTHEST_PAN = 1000;
const MARGIN = 16;

const canvas = find("flat", HTMLCanvasElement);
const source = document.createElement("canvas");
const checks = document.createElement("canvas");
put(checks, toImage({ name: "", width: 2, height: 2, channels: 1, window: [], samples: Uint8Array.of(85, 119, 119, 85) }));

/** A camera looks at a point that is counted from the middle, in widths and heights of the whole view. */
const cameras = { flat: { x: 0, y: 0, zoom: 1 }, tiled: { x: 0, y: 0, zoom: 1 } };
const isTiled = () => chosen.view === "tiled";
const camera = () => cameras[isTiled() ? "tiled" : "flat"];

let size = [1, 1];
let home = [0, 0, 1, 1];
let channel = -1;
/** @type {Picture | undefined} */
let picture;

/** @type {(pixels: number[], region: number[] | null) => void} */
export function setCanvas(pixels, region) {
  size = pixels;
  home = region ?? [0, 0, ...size.map((side) => side / Math.min(...size))];
  redraw();
}

/** @param {Picture} next */
export function showPicture(next) {
  put(source, toImage((picture = next), channel));
  redraw();
}

/** @returns {number[] | undefined} The window to render, in few digits, if the view has moved. */
export function region() {
  const { x, y, zoom } = cameras.flat;
  if (chosen.view !== "flat" || (x === 0 && y === 0 && zoom === 1)) return undefined;
  return [-0.5, 0.5].flatMap((side) =>
    [x, y].map((offset, axis) => {
      const span = home[axis + 2] - home[axis];
      const digits = clamp(Math.ceil(Math.log10((4 * size[axis] * zoom) / span)), 0, 20);
      return Number((home[axis] + span * (0.5 + offset + side / zoom)).toFixed(digits));
    }),
  );
}

/** The place of the unzoomed view on the canvas, on whole pixels of the screen: left, top, width, height. */
function frame() {
  const room = [canvas.clientWidth, canvas.clientHeight];
  const scale = Math.max(Math.min(...room.map((side, axis) => (side - 2 * MARGIN) / size[axis])), 1e-6);
  const sides = size.map((side) => side * scale);
  const exact = [...room.map((side, axis) => (side - sides[axis]) / 2), ...sides];
  return exact.map((length) => Math.max(1, Math.round(length * devicePixelRatio)) / devicePixelRatio);
}

/**
 * The same for a window of the plane, or in the 2×2 view for the top left copy.
 * @param {number[]} window
 */
function placeOf([x0, y0, x1, y1]) {
  const [left, top, width, height] = frame();
  const { x, y, zoom } = camera();
  const [across, up] = [home[2] - home[0], home[3] - home[1]];
  const [u, v, wide, high] = isTiled()
    ? [0, 1, 0.5, 0.5]
    : [(x0 - home[0]) / across, (y1 - home[1]) / up, (x1 - x0) / across, (y1 - y0) / up];
  const corner = [left + width * (0.5 + (u - 0.5 - x) * zoom), top + height * (0.5 - (v - 0.5 - y) * zoom)];
  return [...corner, width * wide * zoom, height * high * zoom];
}

/**
 * The picture, and its column and row at a point of the canvas.
 * @param {number[]} point
 */
export function pixelAt(point) {
  if (!picture) return undefined;
  const place = placeOf(picture.window);
  const shares = point.map((at, axis) => (at - place[axis]) / place[axis + 2]);
  if (shares.some((share) => share < 0 || share >= (isTiled() ? 2 : 1))) return undefined;
  const sides = [picture.width, picture.height];
  return { picture, pixel: shares.map((share, axis) => Math.floor((share % 1) * sides[axis])) };
}

const redraw = oncePerFrame(() => {
  const context = canvas.getContext("2d");
  if (!context || !picture || canvas.hidden) return;
  matchScreen(canvas);
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  const [left, top, width, height] = placeOf(picture.window);
  const [x, y, wide, high] = isTiled() ? [left, top, 2 * width, 2 * height] : frame();
  /** @type {(image: HTMLCanvasElement, repeat: string, matrix: number[]) => void} */
  const cover = (image, repeat, matrix) => {
    const pattern = context.createPattern(image, repeat);
    pattern?.setTransform(new DOMMatrix(matrix));
    context.fillStyle = pattern ?? "";
    context.fillRect(x, y, wide, high);
  };
  context.imageSmoothingEnabled = false;
  if (picture.channels === 4) cover(checks, "repeat", [8, 0, 0, 8, x, y]);
  // Real pixels are shown as squares once they are large. A draft's are only blurred.
  const magnified = (width * devicePixelRatio) / picture.width;
  context.imageSmoothingEnabled = (width * devicePixelRatio) / size[0] < 3;
  context.imageSmoothingQuality = magnified < 0.7 ? "medium" : "low";
  if (isTiled()) {
    // Four separate draws would leave hairlines that look like seams.
    cover(source, "repeat", [width / picture.width, 0, 0, height / picture.height, left, top]);
  } else {
    context.rect(x, y, wide, high);
    context.clip();
    context.drawImage(source, left, top, width, height);
  }
});

/** @type {(x: number, y: number, zoom: number) => void} */
function aim(x, y, zoom) {
  const furthest = isTiled() ? 0.5 : FURTHEST_PAN;
  Object.assign(camera(), { x: clamp(x, -furthest, furthest), y: clamp(y, -furthest, furthest), zoom });
  redraw();
  choose();
}

/** @type {import("./gestures.js").View} */
export const flat = {
  redraw,
  magnification: () => camera().zoom,
  reset: () => aim(0, 0, 1),
  drag(right, down) {
    const [{ x, y, zoom }, [, , width, height]] = [camera(), frame()];
    aim(x - right / width / zoom, y + down / height / zoom, zoom);
  },
  zoom(factor, point) {
    const [{ x, y, zoom }, [left, top, width, height]] = [camera(), frame()];
    const [least, most] = isTiled() ? TILED_ZOOMS : ZOOMS;
    const next = clamp(zoom * factor, least, most);
    const shrink = 1 / zoom - 1 / next;
    aim(x + ((point[0] - left) / width - 0.5) * shrink, y - ((point[1] - top) / height - 0.5) * shrink, next);
  },
};

find("channels", HTMLElement).addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement) channel = Number(target.value);
  if (picture) showPicture(picture);
});
