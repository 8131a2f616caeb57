// The game's files by their paths, and the locks that tell which of them belong to open pages.

import { files, isInDatabase, loadFiles, save } from "./database.js";

/** @type {Set<string>} */
let held = new Set();

/** Throws a cause that the game can show. @template T @param {() => T} use @returns {T} */
function explained(use) {
  try {
    return use();
  } catch (error) {
    throw error.name === "QuotaExceededError" ? "the browser's storage is full" : "the browser forbids storage";
  }
}

/** @param {string} key @returns {string | null | undefined} */
export const getItem = (key) => (isInDatabase(key) ? files.get(key) : explained(() => localStorage.getItem(key)));

/** @param {string} key @param {string | undefined} value */
export function setItem(key, value) {
  if (isInDatabase(key)) save(key, value);
  else explained(() => (value === undefined ? localStorage.removeItem(key) : localStorage.setItem(key, value)));
}

/** @returns {string[]} */
export function itemKeys() {
  try {
    return [...files.keys(), ...Object.keys(localStorage).filter((key) => !isInDatabase(key))];
  } catch {
    return [];
  }
}

/** A page without HTTPS has no locks. @param {string} name */
export function takeLock(name) {
  navigator.locks?.request(name, () => new Promise(() => {})).catch(() => {});
}

/** @param {string} name @returns {boolean} */
export const isLockHeld = (name) => held.has(name);

/** The game cannot wait for an answer, so one is kept ready. @returns {Promise<void>} */
async function lookAtLocks() {
  const locks = await navigator.locks?.query().catch(() => {});
  held = new Set(locks?.held.map((lock) => lock.name));
}

for (const change of ["storage", "focus"]) addEventListener(change, lookAtLocks);

/** @returns {Promise<void>} */
export async function openStorage() {
  await lookAtLocks();
  // The files of an open page begin with the name of its lock.
  await loadFiles((key) => [...held].some((lock) => key.startsWith(lock.replace(/\.lock$/, ""))), lookAtLocks);
}

/** @param {() => void} flush */
export function beforeLeaving(flush) {
  addEventListener("pagehide", () => flush());
  // A phone may end a hidden page without another word.
  document.addEventListener("visibilitychange", () => document.hidden && flush());
}
