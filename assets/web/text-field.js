// An unseen field that has the focus while one of the game's has. It brings up a phone's keyboard, and takes what an
// input method composes. All that goes into it is passed on to the canvas as keys, which keeps everything in order.

import { canvas, isChord, isOurs, isPaste } from "./keys.js";

const field = /** @type {HTMLInputElement} */ (document.querySelector("#typing"));
/** A phone's keyboard tells of Backspace only if there is something to delete. */
const PADDING = "  ";
/** What the canvas has been told of. */
let told = PADDING;
let [isWanted, isComposing] = [false, false];

/** @param {string} type @param {KeyboardEventInit} key */
const pass = (type, key) => canvas.dispatchEvent(new KeyboardEvent(type, key));

function reset() {
  field.value = told = PADDING;
}

function passChange() {
  const [before, after] = [[...told], [...field.value]];
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  for (const key of [...before.slice(same).fill("Backspace"), ...after.slice(same)]) {
    for (const type of ["keydown", "keyup"]) pass(type, { key });
  }
  told = field.value;
  if (!isComposing && !told.startsWith(PADDING)) reset();
}

/** @param {KeyboardEvent} event */
function passKey(event) {
  // These belong to an input method, and their result comes as a change.
  const isComposed = event.isComposing || event.keyCode === 229 || ["Dead", "Unidentified"].includes(event.key);
  if (isComposed || isPaste(event)) return;
  const { key, code, location, repeat, shiftKey, ctrlKey, altKey, metaKey } = event;
  pass(event.type, { key, code, location, repeat, shiftKey, ctrlKey, altKey, metaKey });
  if (event.type !== "keydown") return;
  if (isOurs(event) || (!isChord(event) && key.length === 1)) event.preventDefault();
  // A keyboard's corrections must not reach back past a key that it has not seen.
  if (key !== "Shift") reset();
}

export function listenForText() {
  for (const type of ["keydown", "keyup"]) field.addEventListener(type, passKey);
  field.addEventListener("input", passChange);
  field.addEventListener("compositionstart", () => (isComposing = true));
  field.addEventListener("compositionend", () => (isComposing = false));
  addEventListener("blur", (event) => event.relatedTarget === field && event.stopPropagation(), { capture: true });
  // To the game, its window has the keyboard for as long as the field has.
  field.addEventListener("blur", (event) => event.relatedTarget !== canvas && !document.hasFocus() && canvas.dispatchEvent(new FocusEvent("blur")));
  field.addEventListener("focus", () => canvas.dispatchEvent(new FocusEvent("focus")));
  canvas.addEventListener("mousedown", (event) => isWanted && event.preventDefault());
  // An iPhone shows its keyboard only for a focus that is taken within a touch.
  canvas.addEventListener("pointerup", (event) => {
    if (!isWanted) return;
    if (event.pointerType === "touch") field.blur();
    reset();
    field.focus({ preventScroll: true });
  });
}

/** Where the game's cursor is, for an input method's list of words. @param {number} x @param {number} y */
export function wantText(x, y) {
  Object.assign(field.style, { left: `${x}px`, top: `${y}px` });
  if (isWanted) return;
  isWanted = true;
  reset();
  // Not within the game's frame, since the window library answers the event at once.
  queueMicrotask(() => field.focus({ preventScroll: true }));
}

export function wantNoText() {
  if (isWanted) queueMicrotask(() => canvas.focus({ preventScroll: true }));
  isWanted = false;
}
