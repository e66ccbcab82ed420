// A `texloom preview` in a folder of its own, open in a tab. `TEXLOOM` names the binary.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const TEXLOOM = process.env.TEXLOOM ?? "texloom";

/**
 * @typedef {object} Session
 * @property {import("playwright-core").Page} page
 * @property {string} folder
 * @property {string} url
 * @property {(text: string) => void} save
 * @property {() => Promise<void>} settled Waits until nothing is left to render or draw.
 * @property {() => void} stopServer
 */

/**
 * @template T
 * @param {import("playwright-core").Browser} browser
 * @param {{ script: string, name?: string, options?: string[] }} subject
 * @param {(session: Session) => Promise<T>} use It is given the page before that has been loaded.
 */
export async function withPreview(browser, { script, name = "a.tex", options = [] }, use) {
  const folder = mkdtempSync(join(tmpdir(), "texloom-"));
  /** @param {string} text */
  const save = (text) => writeFileSync(join(folder, name), text);
  save(script);
  const server = spawn(TEXLOOM, ["preview", name, ...options], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(server, "exit");
  const page = await browser.newPage({ viewport: { width: 900, height: 600 }, permissions: ["clipboard-read", "clipboard-write"] });
  try {
    const failed = ended.then(() => Promise.reject(new Error("texloom preview has ended")));
    const [url] = await Promise.race([once(createInterface(server.stdout), "line"), failed]);
    const settled = async () => {
      await page.locator("body[aria-busy=false]").waitFor();
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    };
    return await use({ page, folder, url, save, settled, stopServer: () => server.kill() });
  } finally {
    await page.close();
    server.kill();
    await ended;
    rmSync(folder, { recursive: true });
  }
}
