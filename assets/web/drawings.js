// Drawings and stamps, in IndexedDB. The game cannot wait for it, so all of them are also held here.
//
// A page that is closing may not finish its writes. So each goes into local storage first, if it fits, and stays there
// until the database has it. What is found there at the start is moved in the same way.

import { warn } from "./news.js";

const STORE = "files";
/** In milliseconds. */
const BETWEEN_TRIES = 10_000;

/** @type {Map<string, string>} */
export const drawings = new Map();
/** @type {IDBDatabase | undefined} */
let database;
let [isFailing, hasAskedToPersist] = [false, false];

const otherPages = new BroadcastChannel("lifescope");

/** False for everything if the browser has no database for us. @param {string} key @returns {boolean} */
export const isInDatabase = (key) => Boolean(database) && /^lifescope\/(autosave-|stamps\/)/.test(key);

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

/** @param {string} key @param {string | undefined} value */
const hold = (key, value) => (value === undefined ? drawings.delete(key) : drawings.set(key, value));

/** @param {string} key @param {string | undefined} value @returns {boolean} whether it is there now */
function writeAhead(key, value) {
  try {
    localStorage.removeItem(key);
    if (value !== undefined) localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key @param {boolean} isWrittenAhead */
async function store(key, isWrittenAhead) {
  const value = drawings.get(key);
  try {
    const transaction = database.transaction(STORE, "readwrite");
    if (value === undefined) transaction.objectStore(STORE).delete(key);
    else transaction.objectStore(STORE).put(value, key);
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    if (drawings.get(key) === value) writeAhead(key, undefined);
    isFailing = false;
  } catch {
    if (!isWrittenAhead && !isFailing) warn("A drawing cannot be kept, since the browser's storage is full. Save it as a file.");
    isFailing ||= !isWrittenAhead;
    setTimeout(() => drawings.get(key) === value && store(key, isWrittenAhead), BETWEEN_TRIES);
  }
}

/** @param {string} key @param {string | undefined} value nothing to delete it */
export function keep(key, value) {
  hold(key, value);
  otherPages.postMessage([key, value]);
  store(key, writeAhead(key, value));
  // Otherwise Safari erases it after a week without a visit. Firefox asks the player, so this waits for a first drawing.
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/** @param {(key: string) => boolean} isOfOpenPage @param {() => void} onChange by another page @returns {Promise<void>} */
export async function loadDrawings(isOfOpenPage, onChange) {
  /** @type {[string, string | undefined][]} */
  const changes = [];
  otherPages.onmessage = ({ data }) => changes.push(data);
  try {
    const ahead = Object.entries(localStorage);
    const request = Object.assign(indexedDB.open("lifescope", 1), { onupgradeneeded: () => request.result.createObjectStore(STORE) });
    const opened = await resultOf(request);
    const files = opened.transaction(STORE).objectStore(STORE);
    const [keys, values] = await Promise.all([resultOf(files.getAllKeys()), resultOf(files.getAll())]);
    database = opened;
    keys.forEach((key, index) => hold(key, values[index]));
    for (const [key, value] of ahead.filter(([key]) => isInDatabase(key))) {
      hold(key, value);
      if (!isOfOpenPage(key)) store(key, true);
    }
  } catch {
    // Then local storage keeps everything, and tells if it cannot.
  }
  for (const change of changes) hold(...change);
  otherPages.onmessage = ({ data }) => (hold(...data), onChange());
}
