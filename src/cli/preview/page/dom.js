// Elements are only ever built from properties, so a script's text cannot become markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Sets a field, unless the user is in the middle of typing into it.
 * @param {HTMLInputElement} field
 * @param {string | number} value
 */
export function fill(field, value) {
  if (!field.dataset.typing) field.value = String(value);
}

/**
 * Follows a field as it is typed into, whenever it is valid, and tidies it afterwards.
 * @param {HTMLInputElement} field
 * @param {(text: string) => void} accept
 * @param {() => void} redisplay
 */
export function follow(field, accept, redisplay) {
  field.addEventListener("input", () => {
    field.dataset.typing = "yes";
    if (field.validity.valid) accept(field.value);
  });
  for (const event of ["change", "blur"]) {
    field.addEventListener(event, () => {
      delete field.dataset.typing;
      redisplay();
    });
  }
}

/**
 * Gives a canvas one pixel for each that it covers on the screen.
 * @param {HTMLCanvasElement} canvas
 */
export function matchScreen(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/**
 * Makes a function that draws at the next frame, however often it is called before then.
 * @param {() => void} draw
 */
export function oncePerFrame(draw) {
  let request = 0;
  return () => {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(draw);
  };
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
