// WebKit allows the clipboard, pickers and fullscreen only within a click or a key, and the game acts some frames later.
// So the game tells which of its buttons need one of these calls, and the call is begun here.

import { canvas, isChord, nameOf } from "./keys.js";

/** @typedef {"copy" | "paste" | "file" | "folder" | "fullscreen"} Call */
/** @typedef {{call: Call, hasKeyboard: boolean, left: number, top: number, right: number, bottom: number}} Button */

/** As egui tells a click from a drag. */
const CLICK_SLOP = 6;
/** By then the game has acted on a gesture. */
const MOST_FRAMES = 6;

/** @type {Partial<Record<Call, () => void>>} */
const beginnings = {};
/** @type {Button[]} */
let [buttons, nextButtons] = [[], []];
/** @type {{call: Call, frames: number} | undefined} */
let begun;
/** @type {{pointerId: number, x: number, y: number} | undefined} */
let press;
let hasUnseenKey = false;

/** @param {Call} call @param {() => void} begin */
export function onGesture(call, begin) {
  beginnings[call] = begin;
}

/** Begins it now, unless the gesture has. @param {Call} call */
export function makeCall(call) {
  if (begun?.call !== call) beginnings[call]();
  begun = undefined;
}

/** @param {Call} call @param {boolean} hasKeyboard @param {number} left @param {number} top @param {number} right @param {number} bottom */
export function noteButton(call, hasKeyboard, left, top, right, bottom) {
  nextButtons.push({ call, hasKeyboard, left, top, right, bottom });
}

export function endFrame() {
  [buttons, nextButtons, hasUnseenKey] = [nextButtons, [], false];
  if (begun && ++begun.frames > MOST_FRAMES) begun = undefined;
}

/** @param {Call | undefined} call */
function begin(call) {
  if (!call) return;
  beginnings[call]();
  begun = { call, frames: 0 };
}

/** @param {PointerEvent} event */
function onRelease(event) {
  if (press?.pointerId !== event.pointerId || Math.hypot(event.offsetX - press.x, event.offsetY - press.y) > CLICK_SLOP) return;
  const { x, y } = press;
  begin(buttons.find(({ left, top, right, bottom }) => left <= x && x <= right && top <= y && y <= bottom)?.call);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!event.isTrusted || event.repeat) return;
  const key = nameOf(event);
  const isCopyLink = key === "K" && event.shiftKey && event.target === canvas;
  if (isChord(event) ? ["C", "X"].includes(key) : isCopyLink) begin("copy");
  // A key that the game has yet to see may move the keyboard to another button.
  else if (key === "ENTER" && !hasUnseenKey) begin(buttons.find((button) => button.hasKeyboard)?.call);
  hasUnseenKey = true;
}

export function listenForGestures() {
  canvas.addEventListener("pointerdown", ({ pointerId, button, offsetX: x, offsetY: y }) => (press = button ? undefined : { pointerId, x, y }));
  canvas.addEventListener("pointerup", onRelease);
  addEventListener("keydown", onKey, { capture: true });
}
