// Uses the preview page as a person would, and looks at the pixels on its canvases.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { launch } from "../chromium.js";
import { TEXLOOM, withPreview } from "./session.js";

/** @import { Page } from "playwright-core" */
/** @import { Session } from "./session.js" */

const browser = await launch();
after(() => browser.close());

/**
 * Every test also holds the page to making no error, and to asking nothing of any other address.
 * @type {(title: string, subject: Parameters<typeof withPreview>[1], use: (session: Session) => Promise<void>) => void}
 */
const scenario = (title, subject, use) =>
  test(title, () =>
    withPreview(browser, { options: ["--size=128"], ...subject }, async (session) => {
      const { page, url } = session;
      /** @type {string[]} */
      const faults = [];
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on("console", (message) => /Security Policy|WebGL:|GL_INVALID/.test(message.text()) && faults.push(message.text()));
      page.on("request", (request) => request.url().startsWith(url) || request.url().startsWith("blob:") || faults.push(request.url()));
      await page.goto(url);
      await session.settled();
      await use(session);
      assert.deepEqual(faults, []);
    }),
  );

/** @type {<T>(look: () => Promise<T>, wanted: T | RegExp) => Promise<void>} */
async function becomes(look, wanted) {
  for (const deadline = Date.now() + 30_000; ; await new Promise((resolve) => setTimeout(resolve, 20))) {
    const found = await look();
    if (wanted instanceof RegExp ? wanted.test(String(found)) : isDeepStrictEqual(found, wanted)) return;
    assert(Date.now() < deadline, `expected ${wanted}, and found ${found}`);
  }
}

/**
 * The pixels of a square on the visible canvas. Its middle is given from the canvas's, in shorter sides, with y up.
 * @type {(page: Page, place?: number[], side?: number) => Promise<number[]>}
 */
const pixels = (page, place = [0, 0], side = 1) =>
  page.locator("#stage canvas:visible").evaluate((canvas, [x, y, side]) => {
    const { width, height } = /** @type {HTMLCanvasElement} */ (canvas);
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context?.drawImage(/** @type {HTMLCanvasElement} */ (canvas), 0, 0);
    const unit = Math.min(width, height);
    const [left, top] = [(width - side) / 2 + x * unit, (height - side) / 2 - y * unit].map(Math.round);
    return [...(context?.getImageData(left, top, side, side).data ?? [])];
  }, [...place, side]);

/** @type {(page: Page, file: string) => Promise<number[]>} */
const decode = (page, file) =>
  page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]), { colorSpaceConversion: "none" });
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context?.drawImage(image, 0, 0);
    return [...(context?.getImageData(0, 0, image.width, image.height).data ?? [])];
  }, [...readFileSync(file)]);

/** @type {(page: Page, selector: string) => () => Promise<string>} */
const text = (page, selector) => () => page.locator(selector).innerText();

/** @param {Page} page */
async function middleOfStage(page) {
  const { x, y, width, height } = (await page.locator("#stage").boundingBox()) ?? assert.fail("there is no stage");
  return { x: x + width / 2, y: y + height / 2, width, height };
}

const CONTROLS = `param level = 0.2 in 0..1
param count = 1 in 0..4
param offset = vec2(0, 0) in 0..1
param on = false
param tint = #336699
sum = 0; for i in 0..count { sum += 0.2 }
out data = vec3(level, on ? 1 : sum, offset.y)
out paint = tint
`;

scenario("each kind of parameter has a control, whose value outlives a save and a reload", { script: CONTROLS }, async ({ page, save }) => {
  const shown = () => pixels(page);
  await becomes(shown, [51, 51, 0, 255]);
  await page.getByRole("slider", { name: "level" }).fill("0.8");
  await page.getByRole("slider", { name: "count" }).press("ArrowRight");
  await page.getByRole("spinbutton", { name: "offset.y" }).fill("0.6");
  await becomes(shown, [204, 102, 153, 255]);
  await page.getByRole("checkbox", { name: "on", exact: true }).check();
  await becomes(shown, [204, 255, 153, 255]);

  await page.getByText("paint", { exact: true }).click();
  await becomes(shown, [0x33, 0x66, 0x99, 255]);
  await page.locator("#param-tint").fill("#ff8000");
  await becomes(shown, [255, 128, 0, 255]);
  await page.getByLabel("tint in hexadecimal").fill("0f0");
  await becomes(shown, [0, 255, 0, 255]);
  await page.getByLabel("Reset tint").click();
  await becomes(shown, [0x33, 0x66, 0x99, 255]);
  await page.keyboard.press("[");

  // A narrower range draws a value in, and a new default wins.
  save(CONTROLS.replace("0.2 in 0..1", "0.2 in 0..0.4").replace("vec2(0, 0)", "vec2(0, 1)"));
  await becomes(shown, [102, 255, 255, 255]);
  await page.reload();
  await becomes(text(page, "#command"), "texloom render a.tex --only data --set level=0.4 --set count=2 --set on=true --size 128");
  await page.getByText("Reset all").click();
  await becomes(shown, [51, 51, 255, 255]);
});

const MARKUP = "<img src=x onerror=alert(1)><b>";

scenario("an error lies over the last good picture, as text", { script: "0.2", name: `${MARKUP}.tex` }, async ({ page, save, stopServer }) => {
  assert.equal(await text(page, "#name")(), `${MARKUP}.tex`);
  save(`fmb(p) // ${MARKUP}</pre>`);
  await becomes(text(page, "#messages"), /Error: unknown function fmb[^]*\/\/ <img src=x onerror=alert\(1\)><b><\/pre>[^]*`fbm`/);
  assert.equal(await page.locator("b, img[src=x]").count(), 0);
  assert.deepEqual(await pixels(page), [51, 51, 51, 255]);
  assert(await page.locator("#download").isDisabled());

  save("out a = 0.4\nout b = p.x * 2");
  await becomes(text(page, "#messages"), /^Warning: some pixels of b clip\s*$/);
  await becomes(() => pixels(page), [102, 102, 102, 255]);
  save("assert p.x < 0.5\n0.6");
  await becomes(text(page, "#messages"), /^Error: .*assert/);
  assert.deepEqual(await pixels(page), [102, 102, 102, 255]);
  stopServer();
  await becomes(text(page, "#messages"), /texloom is not answering/);
});

const NOISE = "param scale = 4 in 1..9\nout a = ramp(fbm(p * scale, 8), #102080, #ffe0a0)\nout b = 0.5";

scenario("a panned and zoomed view is, pixel for pixel, what the command and the download give", { script: NOISE }, async (session) => {
  const { page, folder, settled } = session;
  // This leaves room for exactly one screen pixel to each of the picture's.
  await page.setViewportSize({ width: 900, height: 600 - (await middleOfStage(page)).height + 128 + 32 });
  await settled();
  const before = await pixels(page, [0, 0], 128);
  const { x, y } = await middleOfStage(page);
  await page.mouse.move(x + 20, y + 10);
  await page.mouse.wheel(0, -900);
  await becomes(text(page, "#home"), "8×");
  await page.mouse.down();
  await page.mouse.move(x - 15, y + 30, { steps: 3 });
  await page.mouse.up();
  await page.getByRole("slider", { name: "scale" }).fill("6.37");
  await page.locator("#seed").fill("12");
  await settled();
  await becomes(text(page, "#command"), /--only a --set scale=6.37 --size 128 --seed 12 --region [-\d.,]+$/);
  const shown = await pixels(page, [0, 0], 128);
  assert.notDeepEqual(shown, before);

  await page.locator("#copy").click();
  await becomes(text(page, "#copy"), "Copied");
  const command = await page.evaluate(() => navigator.clipboard.readText());
  execFileSync("sh", ["-c", command], { cwd: folder, env: { ...process.env, PATH: dirname(TEXLOOM) + delimiter + process.env.PATH } });
  assert(isDeepStrictEqual(await decode(page, join(folder, "a_a.png")), shown), command);
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("d")]);
  assert.equal(download.suggestedFilename(), "a_a.png");
  assert.deepEqual(readFileSync(await download.path()), readFileSync(join(folder, "a_a.png")));
});

scenario("the readout follows the cursor through zoom, pan and the 2×2 view", { script: "out a = vec3(p, 4)" }, async ({ page, settled }) => {
  const { x, y, height } = await middleOfStage(page);
  const side = height - 32;
  await page.mouse.move(x + side / 4 + 1, y - side / 4 - 1);
  await becomes(text(page, "#value"), "a = vec3(0.7539, 0.7539, 4)");
  assert.equal(await text(page, "#levels")(), "#c0c0ff");
  // The point under the cursor stays there.
  await page.mouse.wheel(0, -1200);
  await becomes(text(page, "#value"), /vec3\(0\.75[0-2]\d, 0\.75[0-2]\d, 4\)/);
  await page.keyboard.press("0");
  await page.keyboard.press("ArrowRight");
  await becomes(text(page, "#value"), /vec3\(0\.5[78]\d\d, 0\.(49|50)\d\d, 4\)/);

  await page.keyboard.press("2");
  await settled();
  await becomes(text(page, "#command"), "texloom render a.tex --size 128");
  for (const place of [[-0.35, -0.35], [-0.35, 0.115], [0.115, -0.35], [0.115, 0.115]]) {
    assert((await pixels(page, place)).slice(0, 2).every((level) => Math.abs(level - 64) < 6), String(place));
  }
});

scenario("time plays, and a fast slider queues nothing up", { script: "param a = 0 in 0..1\nvec3(phase, a, 0)" }, async ({ page, settled }) => {
  await page.locator("#scrub").fill("0.2");
  await becomes(() => pixels(page), [51, 0, 0, 255]);
  await page.keyboard.press("Space");
  const seen = new Set();
  await becomes(async () => seen.add((await pixels(page))[0]).size, 4);
  await page.keyboard.press("Space");
  await settled();
  const time = Number(await page.locator("#time").inputValue());
  assert(Math.abs((await pixels(page))[0] - 255 * time) <= 0.51 && time < 1);

  // The first frame is held back while the slider makes all its moves.
  /** @type {import("playwright-core").Route[]} */
  const held = [];
  let isHolding = true;
  await page.route("**/frame", (route) => held.push(route) && !isHolding && route.continue());
  await page.locator("#param-a").evaluate(async (slider) => {
    for (let step = 1; step <= 100; step++) {
      Object.assign(slider, { value: step / 100 }).dispatchEvent(new Event("input"));
      await undefined;
    }
  });
  await becomes(async () => held.length > 0, true);
  isHolding = false;
  await Promise.all(held.map((route) => route.continue()));
  await settled();
  assert.deepEqual([held.length, (await pixels(page))[1]], [2, 255]);
});

const MAPS = `param tilt = vec2(0, 0) in -1..1
param glow = 0 in 0..1
out albedo = p.y > 0.5 ? #c02020 : #2020c0
out normal = normalize(vec3(tilt, 1)) / 2 + 0.5
out roughness = 1
out emission = color(0, glow, 0)
out opacity = step(0.1, distance(p, vec2(0.5)))
out height = 0.5
`;

scenario("the sphere and the plane light the maps, and can be turned", { script: MAPS }, async ({ page, settled }) => {
  await page.setViewportSize({ width: 820, height: 320 });
  /** @type {(name: string, value: string) => Promise<number[]>} */
  const litWith = async (name, value) => {
    await page.getByRole("slider", { name }).fill(value);
    await settled();
    return pixels(page, [0, 0.2]);
  };
  for (const view of ["Sphere", "Plane"]) {
    await page.getByText(view, { exact: true }).click();
    await settled();
    const [top, bottom] = [await pixels(page, [0, 0.15]), await pixels(page, [0, -0.2])];
    assert(top[0] > 2 * top[2] && bottom[2] > 2 * bottom[0], `${view} is the right way up: ${top}; ${bottom}`);
    assert.equal((await pixels(page, [-0.49, 0.49]))[3], 0);
  }
  assert.equal((await pixels(page))[3], 0, "opacity makes a hole");
  // The lamp is above and to the left, and green is up.
  assert((await litWith("tilt.x", "-0.7"))[0] > (await litWith("tilt.x", "0.7"))[0] + 20);
  assert((await litWith("glow", "0.5"))[1] > 170);
  await page.getByText("Reset all").click();
  await settled();

  const { x, y } = await middleOfStage(page);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 60, y + 140);
  await page.mouse.up();
  await settled();
  assert.equal((await pixels(page, [0.37, 0.37]))[3], 255, "the plane now faces the camera squarely");
  assert((await litWith("tilt.y", "0.7"))[0] > (await litWith("tilt.y", "-0.7"))[0] + 20);
  const dim = (await pixels(page, [0, 0.2]))[0];
  await page.locator("#stage").focus();
  for (let presses = 0; presses < 6; presses++) await page.keyboard.press("Shift+ArrowDown");
  await settled();
  assert((await pixels(page, [0, 0.2]))[0] > dim + 20, "the lamp has come down to face the normals");
});

scenario("a narrow window hides nothing", { script: CONTROLS }, async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert((await middleOfStage(page)).height > 250);
  for (const id of ["#home", "#help", "#seed", "#download"]) await page.locator(id).click({ trial: true });
});
