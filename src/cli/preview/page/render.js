// The `render` command for what is shown, and the files that it writes.

/** @import { Output, Settings } from "./server.js" */
import { find, make } from "./dom.js";
import { hasErrors, showFailure, showMessages } from "./messages.js";
import { selectedOutput } from "./outputs.js";
import * as server from "./server.js";
import { chosen } from "./state.js";
import { latest } from "./turns.js";

const command = find("command", HTMLElement);
const every = find("every", HTMLInputElement);
const formats = find("format", HTMLSelectElement);
const [copy, download] = ["copy", "download"].map((id) => find(id, HTMLButtonElement));

/** @type {{ settings: Settings, outputs: Output[], name: string } | undefined} */
let subject;
let isDownloading = false;

/** The sphere and the plane show every output at once. */
const showsOne = () => chosen.view === "flat" || chosen.view === "tiled";
const only = () => (subject && subject.outputs.length > 1 && showsOne() && !every.checked ? selectedOutput().name : undefined);

const writing = latest(async () => {
  if (!subject || hasErrors()) return;
  const text = await server.command({ settings: subject.settings, only: only(), format: formats.value });
  // Setting the same text again would end a selection.
  if (command.textContent === text) return;
  // A line breaks between options rather than after a hyphen.
  command.replaceChildren(...text.split(/( )(?=--)/).map((part) => (part.startsWith("--") ? make("span", {}, part) : part)));
}, showFailure);

/** @param {typeof subject} next */
export function showCommand(next = subject) {
  subject = next;
  find("every-row", HTMLElement).hidden = !subject || subject.outputs.length < 2 || !showsOne();
  copy.disabled = !subject || hasErrors();
  download.disabled = copy.disabled || isDownloading;
  download.textContent = isDownloading ? "Rendering…" : "Download";
  writing.ask();
}

async function save() {
  if (!subject) return;
  const [{ settings, outputs, name }, one, format] = [subject, only(), formats.value];
  const stem = name.replace(/\.[^.]*$/, "");
  for (const output of one ? [one] : outputs.map((output) => output.name)) {
    const href = URL.createObjectURL(await server.download({ settings, only: output, format }));
    make("a", { href, download: outputs.length > 1 ? `${stem}_${output}.${format}` : `${stem}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

find("export", HTMLElement).addEventListener("input", () => showCommand());

copy.addEventListener("click", () =>
  navigator.clipboard.writeText(command.textContent ?? "").then(() => {
    copy.textContent = "Copied";
    setTimeout(() => (copy.textContent = "Copy"), 1200);
  }, showFailure),
);

download.addEventListener("click", async () => {
  isDownloading = true;
  showCommand();
  showMessages("page", []);
  await save().catch(showFailure);
  isDownloading = false;
  showCommand();
});

showCommand();
