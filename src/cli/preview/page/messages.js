// Errors and warnings, over the picture.

/** @import { Message } from "./server.js" */
import { find, make } from "./dom.js";

const list = find("messages", HTMLElement);

/** @type {Record<"page" | "script" | "frame", Message[]>} */
const bySource = { page: [], script: [], frame: [] };

/** @type {Map<string, HTMLElement>} */
let shown = new Map();

/** @type {(source: keyof typeof bySource, messages: Message[]) => void} */
export function showMessages(source, messages) {
  bySource[source] = messages;
  // While the script is broken, frames come from an older text, whose lines have moved.
  const all = [...bySource.page, ...bySource.script, ...(bySource.script.some(isError) ? [] : bySource.frame)];
  const before = shown;
  shown = new Map();
  for (const message of [...all.filter(isError), ...all.filter((message) => !isError(message))]) {
    const key = JSON.stringify(message);
    // A message that stays keeps its element, and so stays open or shut.
    shown.set(key, before.get(key) ?? element(message));
  }
  if ([...shown.keys()].join() !== [...before.keys()].join()) list.replaceChildren(...shown.values());
}

/** @param {unknown} error */
export function showFailure(error) {
  // `fetch` gives a TypeError when nothing answers.
  const stopped = "texloom is not answering. If it has stopped, run `texloom preview` again.";
  const message = error instanceof TypeError ? stopped : error instanceof Error ? error.message : String(error);
  showMessages("page", [{ severity: "error", message, excerpt: "" }]);
}

export const hasErrors = () => [...bySource.script, ...bySource.frame].some(isError);

/** @param {Message} message */
const isError = (message) => message.severity === "error";

/** @param {Message} message */
function element({ severity, message, excerpt }) {
  const summary = make("summary", {}, `${severity === "error" ? "Error" : "Warning"}: ${message}`);
  if (!excerpt) return make("details", { className: `${severity} plain` }, summary);
  return make("details", { className: severity, open: severity === "error" }, summary, make("pre", {}, excerpt));
}
