// Which keys and which moves of the pointer the game takes from the browser, and which it leaves.

export const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));

/** Windows reports AltGr as Ctrl and Alt. @param {KeyboardEvent} event @returns {boolean} */
export const isChord = (event) => (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");

/** On a layout without Latin letters, a key does what it does on a US keyboard. @param {KeyboardEvent} event @returns {string} */
export const nameOf = (event) => (/^[ -~]+$/.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", ""));

/** See `is_free` in `src/app/platform/web/system.rs`. @param {KeyboardEvent} event @returns {boolean} */
export function isOurs(event) {
  const key = nameOf(event);
  if (!isChord(event)) return (!event.altKey || event.getModifierState("AltGraph")) && !/^F([2-9]|\d\d)$/.test(key);
  // On a Mac, Cmd with an arrow would also go back or forward.
  // After its own Copy or Cut, WebKit would refuse ours.
  return ["Z", " "].includes(key) || key.startsWith("ARROW") || (!event.shiftKey && ["Y", "A", "C", "X", "DELETE"].includes(key));
}

/** The text comes with the paste event that follows. @param {KeyboardEvent} event @returns {boolean} */
export const isPaste = (event) => isChord(event) && nameOf(event) === "V";

export function takeKeysAndPointer() {
  canvas.style.touchAction = "none";
  /** @param {KeyboardEvent} event */
  const onKey = (event) => (isPaste(event) ? event.stopPropagation() : isOurs(event) && event.preventDefault());
  addEventListener("keydown", (event) => event.target === canvas && onKey(event), { capture: true });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
}

/** A background gets clicks, but neither the focus, the keys nor the wheel. */
export function leaveKeysToTheSite() {
  for (const type of ["wheel", "keydown", "keyup"]) addEventListener(type, (event) => event.stopPropagation(), { capture: true, passive: true });
  addEventListener("mousedown", (event) => event.preventDefault());
  // The window library gives the canvas a place in the order of Tab.
  new MutationObserver(() => canvas.removeAttribute("tabindex")).observe(canvas, { attributeFilter: ["tabindex"] });
}
