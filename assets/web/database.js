// Drawings and stamps, in IndexedDB. The game cannot wait for it, so all of them are also held in memory.
//
// A page that is closing may not finish its writes. So each goes into local storage first, if it fits, and stays there
// until the database has it. What is found there at the start is moved in the same way.

import { warn } from "./news.js";

const STORE = "files";
/** In milliseconds. */
const [BETWEEN_TRIES, LONGEST_OPENING] = [10_000, 20_000];

/** @type {Map<string, string>} */
export const files = new Map();
/** The keys that the database has yet to get, and whether local storage has each. @type {Map<string, boolean>} */
const waiting = new Map();
/** @type {IDBDatabase | undefined} */
let database;
let [isInUse, isWriting, hasWarned, hasAskedToPersist] = [false, false, false, false];

const otherPages = new BroadcastChannel("lifescope");

/**
 * False for everything if the browser has no database for us. The names are those of `autosave/folder.rs` and
 * `library/stamps.rs` in `src/app`.
 * @param {string} key @returns {boolean}
 */
export const isInDatabase = (key) => isInUse && /^lifescope\/(autosave-|stamps\/)/.test(key);

/** Whether leaving the page would lose something. @returns {boolean} */
export const hasFilesOnlyInMemory = () => [...waiting.values()].includes(false);

/** Whether a file has fitted into neither local storage nor the database. The player has then been warned. @returns {boolean} */
export const hasFailedToKeepFiles = () => hasWarned;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

/** A value starts with the time of its writing. @param {string | undefined} value @returns {number} */
const timeOf = (value) => parseInt(value) || 0;

/** @param {string} key @param {string | undefined} value */
const setInMemory = (key, value) => (value === undefined ? files.delete(key) : files.set(key, value));

/** @param {string} key @param {string | undefined} value @returns {boolean} whether that worked */
function setInLocalStorage(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  const request = Object.assign(indexedDB.open("lifescope", 1), { onupgradeneeded: () => request.result.createObjectStore(STORE) });
  return Promise.race([resultOf(request), new Promise((_, reject) => setTimeout(reject, LONGEST_OPENING))]);
}

/** All in one transaction, so that a file which is renamed cannot be lost on the way. @returns {Promise<void>} */
async function writeWaiting() {
  const batch = [...waiting.keys()].map((key) => [key, files.get(key)]);
  try {
    const transaction = (database ??= await openDatabase()).transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    for (const [key, value] of batch) value === undefined ? store.delete(key) : store.put(value, key);
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
  } catch {
    // Safari drops the connection of a page that has been in the background.
    database?.close();
    database = undefined;
    if (hasFilesOnlyInMemory() && !hasWarned) warn("A drawing cannot be kept, since the browser's storage is full or has failed. Save it as a file.");
    hasWarned ||= hasFilesOnlyInMemory();
    setTimeout(writeSoon, BETWEEN_TRIES);
    isWriting = false;
    return;
  }
  for (const [key] of batch.filter(([key, value]) => files.get(key) === value)) {
    waiting.delete(key);
    setInLocalStorage(key, undefined);
  }
  [hasWarned, isWriting] = [false, false];
  writeSoon();
}

function writeSoon() {
  if (isWriting || waiting.size === 0) return;
  isWriting = true;
  queueMicrotask(writeWaiting);
}

/** @param {string} key @param {string | undefined} value nothing to delete it */
export function save(key, value) {
  setInMemory(key, value);
  otherPages.postMessage([key, value]);
  waiting.set(key, setInLocalStorage(key, value));
  writeSoon();
  // Otherwise Safari erases it after a week without a visit. Firefox asks the player, so this waits for a first drawing.
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/** @param {string} key @param {string} value from local storage @returns {boolean} whether it was taken */
function takeIfNewer(key, value) {
  const isNewer = isInDatabase(key) && timeOf(value) >= timeOf(files.get(key));
  if (isNewer) setInMemory(key, value);
  return isNewer;
}

/** @param {(key: string) => boolean} isOfOpenPage @param {() => void} onChange by another page @returns {Promise<void>} */
export async function loadFiles(isOfOpenPage, onChange) {
  /** @type {Map<string, string | undefined>} */
  const changed = new Map();
  otherPages.onmessage = ({ data }) => changed.set(...data);
  try {
    const inLocalStorage = Object.entries(localStorage);
    database = await openDatabase();
    const store = database.transaction(STORE).objectStore(STORE);
    const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    isInUse = true;
    keys.forEach((key, index) => setInMemory(key, values[index]));
    for (const [key, value] of inLocalStorage.filter(([key]) => isInDatabase(key) && !changed.has(key))) {
      takeIfNewer(key, value);
      if (!isOfOpenPage(key)) waiting.set(key, true);
    }
  } catch {
    // Local storage then keeps everything, and tells if it cannot.
    warn("The browser's database cannot be opened, so drawings and stamps from earlier visits may be missing. A reload may help.");
  }
  changed.forEach((value, key) => setInMemory(key, value));
  writeSoon();
  otherPages.onmessage = ({ data }) => (setInMemory(...data), onChange());
  // A page of a version without a database writes to local storage alone.
  addEventListener("storage", ({ key, newValue }) => newValue && files.has(key) && takeIfNewer(key, newValue) && onChange());
  addEventListener("beforeunload", (event) => hasWarned && event.preventDefault());
}
