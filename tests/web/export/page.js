// The hosts, as their users would write them.

import * as THREE from "three";

/**
 * @typedef {object} Job
 * @property {string} file
 * @property {"three" | "glsl" | "shadertoy"} host
 * @property {[number, number]} size
 * @property {Record<string, number[]>} uniforms The values to set.
 * @property {Record<string, string>} images The file for each sampler.
 * @property {boolean} isData Whether its image is data, and mirrored.
 */

const renderer = new THREE.WebGLRenderer({ alpha: true, premultipliedAlpha: false });
renderer.debug.onShaderError = (gl, program, _vertex, fragment) => {
  throw new Error(`${gl.getProgramInfoLog(program)}${gl.getShaderInfoLog(fragment)}`);
};

/**
 * @param {Job} job
 * @returns {Promise<string>} The pixels, in base 64.
 */
export async function draw(job) {
  const gl = await (job.host === "three" ? inThree(job) : inWebGL(job)).catch((error) => {
    throw new Error(`${job.file}: ${error.message}`);
  });
  const pixels = new Uint8Array(job.size[0] * job.size[1] * 4);
  gl.readPixels(0, 0, ...job.size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return btoa(Array.from(pixels, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {Job} job */
async function inThree(job) {
  const { createMaterial } = await import(`/job/${job.file}`);
  const load = async (/** @type {[string, string]} */ [name, file]) => [name, await new THREE.TextureLoader().loadAsync(`/job/${file}`)];
  /** @type {THREE.ShaderMaterial} */
  const material = createMaterial(Object.fromEntries(await Promise.all(Object.entries(job.images).map(load))));
  for (const [name, values] of Object.entries(job.uniforms)) {
    const uniform = material.uniforms[name];
    if (values.length === 1) uniform.value = values[0];
    else uniform.value.fromArray(values);
  }
  material.blending = THREE.NoBlending;
  // In object space it spans 0..1 at a depth of 0.25, and it is then moved, as any object is.
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry().translate(0.5, 0.5, 0.25), material);
  mesh.position.set(2, 0, -1);
  renderer.setSize(...job.size, false);
  renderer.render(mesh, new THREE.OrthographicCamera(2, 3, 1, 0));
  material.dispose();
  return renderer.getContext();
}

/** @param {string} code What would be typed into Shadertoy. */
function asShadertoy(code) {
  return `#version 300 es
precision highp float;
precision highp int;
uniform vec3 iResolution;
uniform float iTime;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
${code}
out vec4 shadertoyColor;
void main() { mainImage(shadertoyColor, gl_FragCoord.xy); }`;
}

// A page that makes many contexts loses the oldest, so this one serves every job.
const plain = new OffscreenCanvas(1, 1).getContext("webgl2", { antialias: false });

const VERTEX = `#version 300 es
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }`;

/** @param {Job} job */
async function inWebGL(job) {
  const gl = plain;
  if (!gl) throw new Error("there is no WebGL 2");
  [gl.canvas.width, gl.canvas.height] = job.size;
  gl.viewport(0, 0, ...job.size);
  const code = await (await fetch(`/job/${job.file}`)).text();
  const program = gl.createProgram();
  const compile = (/** @type {number} */ stage, /** @type {string} */ source) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(String(gl.getShaderInfoLog(shader)));
    gl.attachShader(program, shader);
  };
  compile(gl.VERTEX_SHADER, VERTEX);
  compile(gl.FRAGMENT_SHADER, job.host === "shadertoy" ? asShadertoy(code) : code);
  gl.linkProgram(program);
  gl.useProgram(program);

  for (const [name, values] of Object.entries(job.uniforms)) {
    const setters = [gl.uniform1fv, gl.uniform2fv, gl.uniform3fv, gl.uniform4fv];
    setters[values.length - 1].call(gl, gl.getUniformLocation(program, name), values);
  }
  for (const [unit, [name, file]] of Object.entries(job.images).entries()) {
    const image = await new THREE.ImageLoader().loadAsync(`/job/${file}`);
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, job.host === "shadertoy" || job.isData ? gl.RGBA8 : gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const axis of job.isData ? [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T] : []) {
      gl.texParameteri(gl.TEXTURE_2D, axis, gl.MIRRORED_REPEAT);
    }
    gl.uniform1i(gl.getUniformLocation(program, name), unit);
  }
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  if (gl.getError() !== gl.NO_ERROR) throw new Error(`it cannot be drawn: ${gl.getProgramInfoLog(program)}`);
  return gl;
}
