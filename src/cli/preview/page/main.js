// Follows the script, and asks for the pictures that the page's settings call for.

/** @import { Frame, Order, Revision, Script, Settings } from "./server.js" */
import { find } from "./dom.js";
import { flat, region, setCanvas, showPicture } from "./flat.js";
import { listen, showZoom } from "./gestures.js";
import { lit, material, showMaterial } from "./lit.js";
import { hasErrors, showFailure, showMessages } from "./messages.js";
import { declareOptions, sizeOf } from "./options.js";
import { declareOutputs, selectedOutput, showThumbnails } from "./outputs.js";
import { declareParams, settings as paramSettings, showParams } from "./params.js";
import { pointAt, showReadout } from "./readout.js";
import { showCommand } from "./render.js";
import * as server from "./server.js";
import { choose, chosen, onChange } from "./state.js";
import { latest, sleep } from "./turns.js";

/** The longest side of a picture, in pixels. The command and the download have no such limit. */
const LONGEST = { flat: 4096, map: 2048, thumbnail: 160 };
/** A hasty frame is awaited and shown even if it is out of date, or a moving slider would show nothing. */
const GRACE_MILLISECONDS = 1000;
const RETRY_MILLISECONDS = 2000;

const status = find("status", HTMLElement);
const views = find("views", HTMLElement);

/** @type {Revision} */
let revision = { version: 0, name: "", messages: [], script: null };
/** The orders that were last asked for and finished, as JSON, so that none is made twice. */
let asked = "";
const finished = { picture: "", thumbnails: "" };
/** Whether the last order gave one, rather than an error. */
let hasPicture = false;

const isLit = () => chosen.view === "sphere" || chosen.view === "plane";
const view = () => (isLit() ? lit : flat);

/** @type {(script: Script) => { picture: Order, thumbnails: Order }} */
function orders(script) {
  const { seed, time, tile, looped } = chosen;
  /** @type {Settings} */
  const settings = { version: script.version, set: paramSettings(), size: sizeOf(script), seed, time, tile, looped };
  /** @param {{ name: string }} output */
  const asBytes = ({ name }) => ({ name, float: false });
  return {
    picture: isLit()
      ? { settings, targets: material(script.outputs, selectedOutput()), longest: LONGEST.map }
      : { settings: { ...settings, region: region() }, targets: [asBytes(selectedOutput())], longest: LONGEST.flat },
    thumbnails: { settings, targets: script.outputs.map(asBytes), longest: LONGEST.thumbnail },
  };
}

/** @type {(frame: Frame, order: Order, script: Script) => void} */
function show({ pictures, draft, messages, params, device, milliseconds }, order, script) {
  showMessages("page", []);
  // What a draft warns of may come from its coarseness.
  if (!draft || hasErrors()) showMessages("frame", draft ? [] : messages);
  showCommand({ settings: order.settings, outputs: script.outputs, name: revision.name });
  if (!painting.isBehind()) showParams(params);
  hasPicture = pictures.length > 0;
  if (!hasPicture) return;
  if (order.longest === LONGEST.map) showMaterial(pictures);
  else showPicture(pictures[0]);
  showReadout(undefined);
  const [{ width, height }] = pictures;
  const note = draft ? " draft" : width < sizeOf(script)[0] ? " (reduced)" : "";
  status.textContent = `${width} × ${height}${note} · ${Math.max(1, Math.round(milliseconds))} ms · ${device}`;
}

const painting = latest(async (step) => {
  const { script } = revision;
  if (!script) return;
  const { picture, thumbnails } = orders(script);
  const [pictureKey, thumbnailsKey] = [picture, thumbnails].map((order) => JSON.stringify(order));
  if (finished.picture !== pictureKey) {
    finished.picture = "";
    showReadout(undefined);
    const first = await step(server.frame(picture, "hasty"), GRACE_MILLISECONDS);
    show(first, picture, script);
    if (first.draft && painting.isBehind()) return;
    if (first.draft) show(await step(server.frame(picture, "finished")), picture, script);
    finished.picture = pictureKey;
  }
  if (painting.isBehind()) return;
  if (finished.thumbnails !== thumbnailsKey && script.outputs.length > 1) {
    const { pictures, messages } = await step(server.frame(thumbnails, "thumbnails"));
    showThumbnails(pictures);
    showMessages("thumbnails", messages);
    finished.thumbnails = thumbnailsKey;
  }
  if (painting.isBehind()) return;
  document.body.ariaBusy = "false";
  showReadout(hasPicture ? picture : undefined);
}, fail);

/** @param {unknown} error */
function fail(error) {
  [asked, finished.picture] = ["", ""];
  document.body.ariaBusy = "false";
  showFailure(error);
}

function display() {
  views.querySelectorAll("input").forEach((radio) => (radio.checked = radio.value === chosen.view));
  for (const id of ["flat", "channels"]) find(id, HTMLElement).hidden = isLit();
  for (const id of ["lit", "scene"]) find(id, HTMLElement).hidden = !isLit();
  showZoom(view());
  if (views.dataset.shown !== chosen.view) {
    views.dataset.shown = chosen.view;
    view().redraw();
    showCommand();
    pointAt(undefined);
  }
  const { script } = revision;
  if (!script) return;
  setCanvas(sizeOf(script), script.region);
  const wanted = JSON.stringify(orders(script));
  if (wanted === asked) return;
  asked = wanted;
  document.body.ariaBusy = "true";
  painting.ask();
}

/** @param {Revision} next */
function adopt(next) {
  if (next.script?.version !== revision.script?.version) {
    showMessages("frame", []);
    showMessages("thumbnails", []);
  }
  revision = next;
  document.title = `${next.name} · texloom`;
  find("name", HTMLElement).textContent = next.name;
  showMessages("script", next.messages);
  showCommand();
  if (next.script) {
    declareOutputs(next.script.outputs);
    declareParams(next.script);
    declareOptions(next.script);
  }
  choose();
}

/** A browser opens few connections to one server, so a hidden tab gives up the one that it waits on. */
async function followScript() {
  for (let known = 0; ; ) {
    const waiting = new AbortController();
    document.onvisibilitychange = () => waiting.abort();
    try {
      if (document.hidden) await new Promise((_, reject) => (waiting.signal.onabort = reject));
      const next = await server.revision(known, waiting.signal);
      if (next.version !== known) adopt(next);
      known = next.version;
    } catch (error) {
      if (waiting.signal.aborted) continue;
      fail(error);
      known = 0;
      await sleep(RETRY_MILLISECONDS);
    }
  }
}

onChange(display);
views.addEventListener("input", ({ target }) => target instanceof HTMLInputElement && choose({ view: target.value }));
listen(view, pointAt);
display();
followScript();
