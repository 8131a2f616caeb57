// The browser's clipboard.

import { makeCall, onGesture } from "./gestures.js";
import { announce, tell } from "./news.js";

/** A copy that has been begun is given up after so many milliseconds without its text. */
const LONGEST_COPY = 60_000;

/** @type {string | undefined} */
let pasted;
let isPasteNew = false;
/** @type {Promise<string | undefined> | undefined} nothing if the browser has refused */
let reading;
/** @type {{deliver(text: Blob): void, giveUp(): void, written: Promise<void>} | undefined} */
let writing;

onGesture("copy", () => {
  writing?.giveUp();
  writing = undefined;
  if (!globalThis.ClipboardItem || !navigator.clipboard) return;
  let resolve, reject;
  const promise = new Promise((...both) => ([resolve, reject] = both));
  const own = { deliver: resolve, giveUp: reject, written: navigator.clipboard.write([new ClipboardItem({ "text/plain": promise })]) };
  // There may have been nothing to copy.
  for (const outcome of [promise, own.written]) outcome.catch(() => writing === own && (writing = undefined));
  setTimeout(reject, LONGEST_COPY);
  writing = own;
});

onGesture("paste", () => (reading = (async () => navigator.clipboard.readText())().catch(() => undefined)));

/** @param {string} text */
export async function copy(text) {
  const begun = writing;
  writing = undefined;
  begun?.deliver(new Blob([text], { type: "text/plain" }));
  try {
    await (begun?.written ?? navigator.clipboard.writeText(text));
  } catch {
    tell("The browser did not let this page use the clipboard.");
    prompt("The browser does not let this page use the clipboard. Copy the text from here:", text);
  }
}

/** @param {string} text */
function paste(text) {
  [pasted, isPasteNew] = [text, true];
  announce();
}

export function listenForPastes() {
  addEventListener("paste", (event) => {
    event.preventDefault();
    paste(event.clipboardData.getData("text"));
  });
}

/** @returns {boolean} */
export function hasPasted() {
  const isNew = isPasteNew;
  isPasteNew = false;
  return isNew;
}

/** @returns {string | undefined} nothing if the clipboard has yet to be read */
export function takePasted() {
  const text = pasted;
  pasted = undefined;
  if (text !== undefined) return text;
  makeCall("paste");
  reading.then((read) => paste(read ?? prompt("The browser does not let this page read the clipboard. Paste the pattern here:") ?? ""));
}
