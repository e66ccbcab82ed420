// Errors and warnings, over the picture.

/** @import { Message } from "./server.js" */
import { find, make } from "./dom.js";

const HEADINGS = { error: "Error: ", warning: "Warning: ", note: "Note: " };

const list = find("messages", HTMLElement);

/** @type {Record<"page" | "script" | "frame" | "thumbnails", Message[]>} */
const bySource = { page: [], script: [], frame: [], thumbnails: [] };

/** @type {Map<string, HTMLElement>} */
let shown = new Map();

/** @type {(source: keyof typeof bySource, messages: Message[]) => void} */
export function showMessages(source, messages) {
  bySource[source] = messages;
  const { page, script, frame, thumbnails } = bySource;
  // The picture itself knows better than its thumbnail how far it clips.
  const others = thumbnails.filter(({ message }) => frame.every((known) => known.message !== message));
  // While the script is broken, pictures come from an older text, whose lines have moved.
  const all = [...page, ...script, ...(script.some(isError) ? [] : [...frame, ...others])];
  const before = shown;
  shown = new Map();
  for (const message of Object.keys(HEADINGS).flatMap((kind) => gathered(all.filter(({ severity }) => severity === kind)))) {
    const key = JSON.stringify(message);
    // A message that stays keeps its element, and so stays open or shut.
    shown.set(key, before.get(key) ?? element(message));
  }
  if ([...shown.keys()].join() !== [...before.keys()].join()) list.replaceChildren(...shown.values());
}

/**
 * Notes need no action and may stay all day, so several take one line.
 * @type {(alike: Message[]) => Message[]}
 */
function gathered(alike) {
  const texts = [...new Set(alike.map(({ message, excerpt }) => `${message}\n${excerpt}`))];
  if (texts.length < 2 || alike[0].severity !== "note") return alike;
  return [{ severity: "note", message: `${alike[0].message}, and ${texts.length - 1} more`, excerpt: texts.join("\n\n") }];
}

/** @param {unknown} error */
export function showFailure(error) {
  // `fetch` gives a TypeError when nothing answers.
  const stopped = "texloom is not answering. If it has stopped, run `texloom preview` again.";
  const message = error instanceof TypeError ? stopped : error instanceof Error ? error.message : String(error);
  const [first, ...rest] = message.trimEnd().split("\n");
  showMessages("page", [{ severity: "error", message: first, excerpt: rest.join("\n") }]);
}

export const hasErrors = () => [...bySource.script, ...bySource.frame].some(isError);

/** @param {Message} message */
const isError = (message) => message.severity === "error";

/** @param {Message} message */
function element({ severity, message, excerpt }) {
  const words = message.split(/`([^`]+)`/).map((text, index) => (index % 2 ? make("code", {}, text) : text));
  const summary = make("summary", {}, make("strong", {}, HEADINGS[severity]), ...words);
  if (!excerpt) return make("details", { className: `${severity} plain` }, summary);
  return make("details", { className: severity, open: severity === "error" }, summary, make("pre", {}, excerpt));
}
