// The calls to `texloom preview`. Every address is relative, and so below the token.

import { Overtaken } from "./turns.js";

/**
 * @typedef {{ severity: "error" | "warning" | "note", message: string, excerpt: string }} Message
 * @typedef {{ name: string, type: string }} Output
 * @typedef {{ name: string, type: string, value: number[], range: number[] | null, step: number | null, fixed: boolean }} Param
 *
 * @typedef {object} Script The last version that compiled, with the command line's options.
 * @property {number} version
 * @property {Output[]} outputs
 * @property {Param[]} params
 * @property {[string, string][]} set
 * @property {number[]} size
 * @property {number[] | null} region
 * @property {number} seed
 * @property {number} time
 * @property {number} duration
 * @property {"still" | "periodic" | "endless"} motion
 * @property {string} tile
 * @property {boolean} looped
 *
 * @typedef {{ version: number, name: string, messages: Message[], script: Script | null }} Revision
 *
 * @typedef {object} Settings What the page overrides.
 * @property {number} version
 * @property {[string, string][]} set
 * @property {number[]} [size]
 * @property {number[]} [region]
 * @property {number} [seed]
 * @property {number} [time]
 * @property {string} [tile]
 * @property {boolean} [looped]
 *
 * @typedef {{ settings: Settings, only: string | undefined, format: string }} Files
 * @typedef {{ name: string, float: boolean }} Target
 * @typedef {{ settings: Settings, targets: Target[], longest: number }} Order
 *
 * @typedef {object} Picture Interleaved samples, with the top row first.
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {number} channels
 * @property {number[]} window The part of the plane that it shows: x0, y0, x1, y1.
 * @property {Uint8Array | Float32Array} samples
 *
 * @typedef {object} Frame
 * @property {Picture[]} pictures None if there is an error.
 * @property {boolean} draft Whether asking again, without haste, gives a better one.
 * @property {Message[]} messages
 * @property {Param[]} params
 * @property {string} device
 * @property {number} milliseconds
 */

/** The server stops this page's render as soon as one with a later turn arrives. */
const [page] = crypto.getRandomValues(new Uint32Array(1));
let turn = 0;

/** @type {(route: string, body: object, signal?: AbortSignal) => Promise<Response>} */
async function call(route, body, signal) {
  const response = await fetch(route, { method: "POST", body: JSON.stringify(body), signal });
  if (!response.ok) throw new (response.status === 409 ? Overtaken : Error)(await response.text());
  return response;
}

/**
 * Waits for a version other than `known`, or a while.
 * @type {(known: number, signal: AbortSignal) => Promise<Revision>}
 */
export const revision = async (known, signal) => (await call("script", { known }, signal)).json();

/** @type {(order: Order, purpose: "hasty" | "finished" | "thumbnails") => Promise<Frame>} */
export async function frame(order, purpose) {
  const bytes = await (await call("frame", { page, turn: ++turn, order, purpose })).arrayBuffer();
  const length = new DataView(bytes).getUint32(0, true);
  const head = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length)));
  let offset = 4 + length;
  order.targets.slice(0, head.pictures.length).forEach(({ float }, index) => {
    const picture = head.pictures[index];
    const count = picture.width * picture.height * picture.channels;
    offset = Math.ceil(offset / 4) * 4;
    picture.samples = float ? new Float32Array(bytes, offset, count) : new Uint8Array(bytes, offset, count);
    offset += picture.samples.byteLength;
  });
  return head;
}

/** @type {(order: Order, pixel: number[]) => Promise<string[]>} */
export const value = async (order, pixel) => (await call("value", { page, turn: ++turn, order, pixel })).json();

/** @type {(files: Files) => Promise<string>} */
export const command = async (files) => (await call("command", files)).text();

/** @type {(files: Files) => Promise<Blob>} */
export const download = async (files) => (await call("download", files)).blob();
