// For the benchmark: the seconds from saving a script to its first picture on the page, and to its
// finished one, at 512². It prints the medians of several saves for each script named.

import { readFileSync } from "node:fs";
import { launch } from "../chromium.js";
import { withPreview } from "./session.js";

const SAVES = 7;

/** Runs in the page, and logs the time and the width of each picture once it has been drawn. */
function logDraws() {
  const { drawImage } = CanvasRenderingContext2D.prototype;
  /** @type {(this: CanvasRenderingContext2D, ...parts: any[]) => void} */
  CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
    Reflect.apply(drawImage, this, parts);
    console.log(JSON.stringify([Date.now(), parts[0].width, sessionStorage.pictures]));
  };
  const { putImageData } = CanvasRenderingContext2D.prototype;
  /** @type {(this: CanvasRenderingContext2D, ...parts: any[]) => void} */
  CanvasRenderingContext2D.prototype.putImageData = function (...parts) {
    Reflect.apply(putImageData, this, parts);
    // Thumbnails are in the document, and the picture's source is not.
    if (!this.canvas.isConnected) sessionStorage.pictures = Number(sessionStorage.pictures ?? 0) + 1;
  };
}

const browser = await launch();
for (const path of process.argv.slice(2)) {
  const script = readFileSync(path, "utf8");
  const times = await withPreview(browser, { script, options: ["--size=512"] }, async ({ page, url, save, settled }) => {
    /** @type {[number, number, string][]} */
    const draws = [];
    page.on("console", (message) => message.type() === "log" && draws.push(JSON.parse(message.text())));
    await page.addInitScript(logDraws);
    await page.goto(url);
    const times = [];
    for (let edit = 0; edit < SAVES; edit++) {
      await settled();
      const old = await page.evaluate(() => sessionStorage.pictures);
      const fresh = () => draws.filter(([, , picture]) => Number(picture) > Number(old));
      const start = Date.now();
      save(`// ${edit}\n${script}`);
      while (!fresh().some(([, width]) => width === 512)) await page.waitForEvent("console");
      times.push([fresh()[0], fresh().find(([, width]) => width === 512)].map((draw) => (draw?.[0] ?? NaN) - start));
    }
    return times;
  });
  console.log([0, 1].map((stage) => times.map((pair) => pair[stage]).sort((a, b) => a - b)[SAVES >> 1] / 1000).join(" "));
}
await browser.close();
