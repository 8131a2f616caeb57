// Loads the game, and gives it the calls that `src/app/platform/web/bridge.rs` declares.

import * as address from "./address.js";
import * as clipboard from "./clipboard.js";
import { hasFailedToKeepFiles, hasFilesOnlyInMemory } from "./database.js";
import * as files from "./files.js";
import * as gestures from "./gestures.js";
import { canvas, leaveKeysToTheSite, takeKeysAndPointer } from "./keys.js";
import { compile, loadWorkerScript } from "./loading.js";
import * as news from "./news.js";
import start from "./page.js";
import * as storage from "./storage.js";
import * as textField from "./text-field.js";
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

/** @param {boolean} isAmbient */
function takeInput(isAmbient) {
  if (isAmbient) return leaveKeysToTheSite();
  takeKeysAndPointer();
  gestures.listenForGestures();
  textField.listenForText();
  clipboard.listenForPastes();
  files.listenForDrops();
}

gestures.onGesture("fullscreen", () => {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(() => news.tell("The browser did not allow fullscreen."));
});

/** The address leads back to the same place. */
function startAgainAfterLosingGraphics() {
  address.writeAddress();
  // Where they are lost at every start, that would never end.
  const isSoonAfterReload = performance.getEntriesByType("navigation")[0]?.type === "reload" && performance.now() < 20_000;
  if (isSoonAfterReload || hasFilesOnlyInMemory()) return lifescope.fail("the graphics were reset");
  if (document.hidden) document.addEventListener("visibilitychange", () => location.reload());
  else location.reload();
}

globalThis.lifescope = {
  ...address,
  ...clipboard,
  ...files,
  ...gestures,
  ...news,
  ...textField,
  ...storage,
  ...workers,
  hasFailedToKeepFiles,
  takeInput,
  memoryBudget,
  openPage,
  // A frame that is not displayed has no size.
  canvasWidth: () => canvas.clientWidth || 1,
  canvasHeight: () => canvas.clientHeight || 1,
  cores: () => navigator.hardwareConcurrency,
  hasOnlyTouch: () => onlyTouch.matches,
  wantsLessMotion: () => lessMotion.matches,
  fail: (/** @type {string} */ cause) => giveUp(`Lifescope has failed (${cause}). Reload the page to go on.`),
  ready: () => (curtain.hidden = true),
  isMac: () => /^(Mac|iP)/.test(navigator.platform),
  canFillScreen: () => Boolean(document.fullscreenEnabled),
  toggleFullscreen: () => gestures.makeCall("fullscreen"),
  showTitle: (/** @type {string} */ title) => (document.title = title),
};

/** @returns {Promise<void>} */
async function run() {
  const side = longestSide();
  if (!side) return giveUp("Lifescope needs WebGL2, which this browser lacks or has switched off.");
  const limit = () => document.body.style.setProperty("--longest-side", `${Math.floor(side / devicePixelRatio)}px`);
  limit();
  addEventListener("resize", limit);
  canvas.addEventListener("webglcontextlost", startAgainAfterLosingGraphics);
  const modules = compile(["page.bin", "worker.bin"], (share) => (bar.value = share));
  const [[page, worker], script] = await Promise.all([modules, loadWorkerScript()]);
  workers.useModule(worker, script);
  // Someone's background keeps nothing. `Link::flag` takes the same spellings.
  if (!/(^|&)ambient(=|=1|=true)?(&|$)/i.test(address.fragment())) {
    await storage.openStorage();
    // Without HTTPS, or in a private window, the game only needs its network.
    navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  }
  await start({ module_or_path: page });
}

run().catch((error) => giveUp(`Lifescope cannot be loaded (${error.message}).`));
