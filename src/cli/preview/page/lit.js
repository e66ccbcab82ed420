// The material on a sphere or a plane. WebGL only lights the maps that the engine has made.

/** @import { Output, Picture, Target } from "./server.js" */
import { clamp, find, matchScreen, oncePerFrame } from "./dom.js";
import { showFailure } from "./messages.js";
import { toImage } from "./pixels.js";
import { FRAGMENT, GRID, VERTEX } from "./shaders.js";
import { chosen } from "./state.js";

/** Each map: the output names that mean it, and what stands in for it. */
const MAPS = [
  { role: "albedo", names: /^(albedo|base_?colou?r|diffuse)$/i, plain: [190, 190, 190] },
  { role: "normal", names: /^normals?$/i, plain: [128, 128, 255] },
  { role: "roughness", names: /^rough(ness)?$/i, plain: [140] },
  { role: "metallic", names: /^metal(lic|ness)?$/i, plain: [0] },
  { role: "ao", names: /^(ao|(ambient_)?occlusion)$/i, plain: [255] },
  { role: "emission", names: /^emissi(on|ve)$/i, plain: [0] },
  { role: "opacity", names: /^(opacity|alpha)$/i, plain: [255] },
  { role: "height", names: /^(height|displacement)$/i, plain: [128] },
];

const canvas = find("lit", HTMLCanvasElement);
const [repeat, relief, exposure] = ["repeat", "relief", "exposure"].map((id) => find(id, HTMLInputElement));

const startingPoses = () => ({ sphere: { turn: [0, 0.15], zoom: 1 }, plane: { turn: [0.3, -0.7], zoom: 1 }, light: [-0.8, 0.6] });
let poses = startingPoses();
const pose = () => poses[chosen.view === "plane" ? "plane" : "sphere"];

/** @type {(Picture | undefined)[]} One for each of `MAPS`. */
let maps = [];
/** @type {ReturnType<typeof open>} */
let scene;

/**
 * The outputs that make up the material. Without an albedo, one that has no other meaning is used.
 * @type {(outputs: Output[], selected: Output) => Target[]}
 */
export function material(outputs, selected) {
  const sources = MAPS.map(({ names }) => outputs.find(({ name }) => names.test(name))?.name);
  const spare = [selected, ...outputs].filter(({ name }) => !sources.includes(name));
  sources[0] ??= (spare.find(({ type }) => type === "color") ?? spare[0])?.name;
  // Eight bits of height would light as terraces.
  return sources.flatMap((name, index) => (name ? [{ name, float: MAPS[index].role === "height" }] : []));
}

/** @param {Picture[]} pictures */
export function showMaterial(pictures) {
  maps = MAPS.map(({ names }) => pictures.find(({ name }) => names.test(name)));
  maps[0] ??= pictures.find((picture) => !maps.includes(picture));
  relief.disabled = !maps.at(-1);
  scene ??= open();
  if (!scene) return showFailure("This view needs WebGL 2, which the browser does not offer.");
  const { gl } = scene;
  MAPS.forEach(({ role, plain }, unit) => {
    const map = maps[unit] ?? { name: role, width: 1, height: 1, channels: plain.length, window: [], samples: Uint8Array.from(plain) };
    const { width, height, samples, channels } = map;
    gl.activeTexture(gl.TEXTURE0 + unit);
    if (samples instanceof Float32Array) {
      const heights = channels === 1 ? samples : samples.filter((_, index) => index % channels === 0);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.R16F, width, height, 0, gl.RED, gl.FLOAT, heights);
    } else {
      const format = role === "albedo" || role === "emission" ? gl.SRGB8_ALPHA8 : gl.RGBA8;
      gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, toImage(map).data);
    }
    gl.generateMipmap(gl.TEXTURE_2D);
  });
  redraw();
}

function open() {
  const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true });
  // Mipmaps of the height need it to be a format that can be drawn to.
  if (!gl || !(gl.getExtension("EXT_color_buffer_float") ?? gl.getExtension("EXT_color_buffer_half_float"))) return undefined;
  const program = gl.createProgram();
  for (const [stage, text] of /** @type {const} */ ([[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, FRAGMENT]])) {
    const shader = gl.createShader(stage);
    if (!shader) return undefined;
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`WebGL: ${gl.getProgramInfoLog(program)}`);
  gl.useProgram(program);
  const anisotropy = gl.getExtension("EXT_texture_filter_anisotropic");
  MAPS.forEach(({ role }, unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    if (anisotropy) gl.texParameterf(gl.TEXTURE_2D, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, 8);
    gl.uniform1i(gl.getUniformLocation(program, `${role}_map`), unit);
  });
  // The vertex shader places a vertex by its number alone.
  const corners = [0, 1, GRID + 2, 0, GRID + 2, GRID + 1];
  const indices = Uint16Array.from({ length: 6 * GRID * GRID }, (_, index) => {
    const square = Math.floor(index / 6);
    return square + Math.floor(square / GRID) + corners[index % 6];
  });
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
  [gl.DEPTH_TEST, gl.CULL_FACE, gl.BLEND].forEach((feature) => gl.enable(feature));
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  return { gl, program };
}

const redraw = oncePerFrame(() => {
  if (!scene || canvas.hidden) return;
  const { gl, program } = scene;
  matchScreen(canvas);
  const { turn, zoom } = pose();
  const [around, above] = poses.light;
  const shorter = Math.min(canvas.width, canvas.height);
  const { width = 1, height = 1 } = maps.find(Boolean) ?? {};
  const uniforms = {
    is_sphere: [Number(chosen.view === "sphere")],
    has_normals: [Number(Boolean(maps[1]))],
    turn,
    lens: [(zoom * shorter) / canvas.width, (zoom * shorter) / canvas.height],
    aspect: [width / height],
    repeat: [repeat.valueAsNumber],
    relief: [maps.at(-1) ? relief.valueAsNumber : 0],
    exposure: [2 ** exposure.valueAsNumber],
    light: [Math.sin(around) * Math.cos(above), Math.sin(above), Math.cos(around) * Math.cos(above)],
  };
  for (const [name, value] of Object.entries(uniforms)) {
    [gl.uniform1fv, gl.uniform2fv, gl.uniform3fv][value.length - 1].call(gl, gl.getUniformLocation(program, name), value);
  }
  gl.viewport(0, 0, canvas.width, canvas.height);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  // The far side goes first, if it can be seen, so that it shows through what is transparent.
  const showsFarSide = chosen.view === "plane" || maps[0]?.channels === 4 || maps[6];
  for (const culled of showsFarSide ? [gl.FRONT, gl.BACK] : [gl.BACK]) {
    gl.cullFace(culled);
    gl.drawElements(gl.TRIANGLES, 6 * GRID * GRID, gl.UNSIGNED_SHORT, 0);
  }
});

/** @type {import("./gestures.js").View} */
export const lit = {
  redraw,
  magnification: () => pose().zoom,
  reset() {
    poses = startingPoses();
    redraw();
  },
  drag(right, down, isLight) {
    const angles = isLight ? poses.light : pose().turn;
    angles[0] += right / 200;
    angles[1] = clamp(angles[1] + (isLight ? -down : down) / 200, -Math.PI / 2, Math.PI / 2);
    redraw();
  },
  zoom(factor) {
    pose().zoom = clamp(pose().zoom * factor, 0.25, 16);
    redraw();
  },
};

find("scene", HTMLElement).addEventListener("input", redraw);
// A context that the driver has taken away comes back only if this is asked for.
canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
canvas.addEventListener("webglcontextrestored", () => {
  scene = undefined;
  showMaterial(maps.flatMap((map) => map ?? []));
});
