// Draws each shader that `jobs.json` lists, and writes its pixels beside it: RGBA, bottom row first.

import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "../chromium.js";

const folder = process.argv[2];
const here = fileURLToPath(new URL(".", import.meta.url));
/** @type {Record<string, string>} */
const roots = { job: folder, test: here, three: join(here, "../node_modules/three/build") };
const imports = { three: "/three/three.module.js" };

const browser = await launch();
try {
  const page = await browser.newPage();
  // Every request is answered from the disk, so the page needs no server.
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    const root = roots[pathname.split("/")[1]];
    if (root) return route.fulfill({ path: join(root, basename(pathname)) });
    return route.fulfill({ contentType: "text/html", body: `<script type="importmap">${JSON.stringify({ imports })}</script>` });
  });
  await page.goto("http://localhost/");

  /** @type {import("./page.js").Job[]} */
  const jobs = JSON.parse(readFileSync(join(folder, "jobs.json"), "utf8"));
  for (const job of jobs) {
    const start = performance.now();
    const pixels = await page.evaluate(async ({ job, path }) => (await import(path)).draw(job), { job, path: "/test/page.js" });
    writeFileSync(join(folder, `${job.file}.rgba`), Buffer.from(pixels, "base64"));
    console.log(`${job.file}: ${Math.round(performance.now() - start)} ms`);
  }
} finally {
  await browser.close();
}
