// Loads the game, and gives it the calls that `src/app/platform/web/bridge.rs` declares.

import * as input from "./input.js";
import { compile } from "./loading.js";
import { onNews } from "./news.js";
import start from "./page.js";
import * as storage from "./storage.js";
import * as workers from "./workers.js";

const curtain = /** @type {HTMLElement} */ (document.querySelector("#curtain"));
const [words, bar] = [curtain.querySelector("p"), curtain.querySelector("progress")];

const onlyTouch = matchMedia("(pointer: coarse)");
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} sentence */
function giveUp(sentence) {
  // The first cause is the real one.
  if (!bar.hidden) [words.textContent, bar.hidden, curtain.hidden] = [sentence, true, false];
}

/** @returns {number} the most pixels of a texture's side, or 0 without WebGL2 */
function longestSide() {
  const context = document.createElement("canvas").getContext("webgl2");
  return context?.getParameter(context.MAX_TEXTURE_SIZE) ?? 0;
}

/** @returns {number} an eighth of the device's memory: phones end a page that takes much more */
function memoryBudget() {
  const gigabytes = navigator.deviceMemory ?? (onlyTouch.matches ? 2 : 8);
  return Math.min(Math.max(gigabytes, 1), 8) * 2 ** 27;
}

/** @param {string} address @returns {boolean} */
function openPage(address) {
  // With "noopener" the browser would not tell whether it has blocked the tab.
  const tab = open(address);
  if (tab) tab.opener = null;
  return Boolean(tab);
}

globalThis.lifescope = {
  ...input,
  ...storage,
  ...workers,
  onNews,
  memoryBudget,
  openPage,
  cores: () => navigator.hardwareConcurrency,
  hasOnlyTouch: () => onlyTouch.matches,
  wantsLessMotion: () => lessMotion.matches,
  fail: (/** @type {string} */ cause) => giveUp(`Lifescope has failed (${cause}). Reload the page to go on.`),
  ready: () => (curtain.hidden = true),
  address: () => location.href.split("#")[0],
  fragment: () => location.hash.slice(1),
  showTitle: (/** @type {string} */ title) => (document.title = title),
};

/** @returns {Promise<void>} */
async function run() {
  const side = longestSide();
  if (!side) return giveUp("Lifescope needs WebGL2, which this browser lacks or has switched off.");
  const limit = () => document.body.style.setProperty("--longest-side", `${Math.floor(side / devicePixelRatio)}px`);
  limit();
  addEventListener("resize", limit);
  addEventListener("hashchange", () => location.reload());
  document.querySelector("#game").addEventListener("webglcontextlost", () => lifescope.fail("the graphics were reset"));
  const [page, worker] = await compile(["page.bin", "worker.bin"], (share) => (bar.value = share));
  workers.useModule(worker);
  await storage.lookAtLocks();
  await start({ module_or_path: page });
}

run().catch((error) => giveUp(`Lifescope cannot be loaded (${error.message}).`));
