// Keys, the clipboard and files: what the game takes from the browser, and what it leaves.

import { announce } from "./news.js";
import { offerFile } from "./workers.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));
/** @type {string | undefined} */
let pasted, newFile, newFolder;
let isPasteNew = false;

/** @param {string} text */
function paste(text) {
  [pasted, isPasteNew] = [text, true];
  announce();
}

/** @param {File | undefined} file */
function open(file) {
  if (!file) return;
  offerFile(file);
  newFile = file.name;
  announce();
}

/** See `is_free` in `src/app/platform/web/system.rs`. @param {KeyboardEvent} event */
function onKey(event) {
  const isChord = event.ctrlKey || event.metaKey;
  // On a layout without Latin letters, a key does what it does on a US keyboard.
  const key = /^[ -~]+$/.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  // The text comes with the paste event that follows.
  if (isChord && key === "V") event.stopPropagation();
  const isOurChord = ["Z", " "].includes(key) || (!event.shiftKey && ["Y", "A", "DELETE"].includes(key));
  if (isChord ? isOurChord : !event.altKey && !/^F([2-9]|\d\d)$/.test(key)) event.preventDefault();
}

/** @param {boolean} isAmbient */
export function takeInput(isAmbient) {
  if (isAmbient) return canvas.addEventListener("wheel", (event) => event.stopImmediatePropagation(), { passive: true });
  canvas.style.touchAction = "none";
  addEventListener("keydown", (event) => event.target === canvas && onKey(event), { capture: true });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
  addEventListener("paste", (event) => paste(event.clipboardData.getData("text")));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    prompt("The browser does not let this page use the clipboard. Copy the text from here:", text);
  }
}

/** @returns {boolean} */
export function hasPasted() {
  const isNew = isPasteNew;
  isPasteNew = false;
  return isNew;
}

/** @returns {Promise<string>} */
async function readClipboard() {
  try {
    return await navigator.clipboard.readText();
  } catch {
    return prompt("The browser does not let this page read the clipboard. Paste the pattern here:") ?? "";
  }
}

/** @returns {string | undefined} nothing if the clipboard has yet to be read */
export function takePasted() {
  const text = pasted;
  pasted = undefined;
  if (text === undefined) readClipboard().then(paste);
  return text;
}

const picker = Object.assign(document.createElement("input"), { type: "file" });
picker.addEventListener("change", () => open(picker.files[0]));

export function pickFile() {
  picker.value = "";
  picker.click();
}

/** @returns {string | undefined} */
export function takeFile() {
  const name = newFile;
  newFile = undefined;
  return name;
}

const folderPicker = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
folderPicker.addEventListener("change", () => {
  for (const file of folderPicker.files) offerFile(file);
  newFolder = folderPicker.files[0]?.webkitRelativePath.split("/")[0];
  announce();
});

export function pickFolder() {
  folderPicker.value = "";
  folderPicker.click();
}

/** @returns {string | undefined} */
export function takeFolder() {
  const name = newFolder;
  newFolder = undefined;
  return name;
}
