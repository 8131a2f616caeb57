// The page's side of its workers: one for the session, and one for each job.

import { announce } from "./news.js";

/**
 * @typedef {object} Post
 * @property {Worker} worker
 * @property {(Uint8Array | string)[]} mail a string is why the worker has died
 * @property {{task: bigint, url: string}} [token] see `isCalledOff` in worker-host.js
 * @property {bigint} [calledOff]
 */

/** @type {Map<number, Post>} */
const posts = new Map();
let lastId = 0;
/** @type {WebAssembly.Module} */
let module;
let script = "";
/** @type {Map<string, File>} */
const files = new Map();

/** @param {WebAssembly.Module} compiled @param {string} scriptAddress */
export function useModule(compiled, scriptAddress) {
  [module, script] = [compiled, scriptAddress];
}

/** @param {File} file */
export function offerFile(file) {
  files.set(file.webkitRelativePath || file.name, file);
}

/** @returns {string[]} */
export const offeredFiles = () => [...files.keys()];

/** @param {File} file */
function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Post} post */
function spendToken({ token, calledOff }) {
  if (token && token.task === calledOff) URL.revokeObjectURL(token.url);
}

/** @param {boolean} isSession @param {string[]} paths @returns {number} */
export function startWorker(isSession, paths) {
  /** @type {Post} */
  const post = { worker: new Worker(script, { type: "module" }), mail: [] };
  /** @param {Uint8Array | string} letter */
  const deliver = (letter) => {
    post.mail.push(letter);
    announce();
  };
  post.worker.onerror = (event) => deliver(event.message ?? "its worker cannot be started");
  post.worker.onmessage = ({ data }) => {
    if (data instanceof File) download(data);
    else if (data.token) spendToken(Object.assign(post, data));
    else deliver(data);
  };
  post.worker.postMessage({ module, isSession, files: new Map(paths.map((path) => [path, files.get(path)])) });
  posts.set(++lastId, post);
  return lastId;
}

/** @param {number} id @param {Uint8Array} view of the game's memory */
export function send(id, view) {
  const bytes = view.slice();
  posts.get(id).worker.postMessage(bytes, [bytes.buffer]);
}

/** @param {number} id @returns {Uint8Array | undefined} */
export function receive(id) {
  const letter = posts.get(id).mail.shift();
  if (typeof letter === "string") throw letter;
  return letter;
}

/** @param {number} id @param {bigint} task */
export function callOff(id, task) {
  spendToken(Object.assign(posts.get(id), { calledOff: task }));
}

/** @param {number} id */
export function endWorker(id) {
  posts.get(id).worker.terminate();
  posts.delete(id);
}

// A hidden page gets no frames, so the game itself could not say this.
document.addEventListener("visibilitychange", () => {
  for (const { worker } of posts.values()) worker.postMessage({ isHidden: document.hidden });
});
