// `node read.js FILE` prints, as JSON, what Khronos's validator finds in a .glb, or what ktx-parse reads from a .ktx2.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { read } from "ktx-parse";

/** @type {{ validateBytes(bytes: Uint8Array): Promise<{ issues: object }> }} */
const validator = createRequire(import.meta.url)("gltf-validator");

/** @param {Uint8Array} bytes */
function describeTexture(bytes) {
  const { vkFormat, pixelWidth, pixelHeight, dataFormatDescriptor, levels } = read(bytes);
  return {
    format: vkFormat,
    width: pixelWidth,
    height: pixelHeight,
    transfer: dataFormatDescriptor[0].transferFunction,
    primaries: dataFormatDescriptor[0].colorPrimaries,
    levels: levels.map((level) => Buffer.from(level.levelData).toString("base64")),
  };
}

for (const path of process.argv.slice(2)) {
  const bytes = new Uint8Array(readFileSync(path));
  console.log(JSON.stringify(path.endsWith(".glb") ? (await validator.validateBytes(bytes)).issues : describeTexture(bytes)));
}
