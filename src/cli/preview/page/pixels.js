// Turns the engine's samples into what the browser can draw.

/** @import { Picture } from "./server.js" */

/**
 * One pixel of a picture of bytes, as red, green, blue and alpha.
 * @type {(picture: Picture, pixel: number[]) => number[]}
 */
export function levelsAt({ samples, channels, width }, [column, row]) {
  const [red, green = red, blue = red, alpha = 255] = samples.subarray((row * width + column) * channels).slice(0, channels);
  return [red, green, blue, alpha];
}

/**
 * @param {Picture} picture
 * @param {number} only A channel to show alone, in grey, or -1.
 */
export function toImage({ samples, channels, width, height }, only = -1) {
  const image = new ImageData(width, height);
  const { data } = image;
  const [red, green, blue] = [0, 1, 2].map((channel) => Math.min(only < 0 ? channel : only, channels - 1));
  const hasAlpha = channels === 4 && only < 0;
  if (only === 3 && channels < 4) {
    data.fill(255);
    return image;
  }
  for (let from = 0, to = 0; to < data.length; from += channels, to += 4) {
    data[to] = samples[from + red];
    data[to + 1] = samples[from + green];
    data[to + 2] = samples[from + blue];
    data[to + 3] = hasAlpha ? samples[from + 3] : 255;
  }
  return image;
}

/** @type {(canvas: HTMLCanvasElement, image: ImageData) => void} */
export function put(canvas, image) {
  const { width, height } = image;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** @param {number[]} levels Red, green, blue and alpha, from 0 to 255. */
export function hexadecimal(levels) {
  return `#${levels.map((level) => level.toString(16).padStart(2, "0")).join("").replace(/ff$/, "")}`;
}
