// Keeps the page's address on the place that is shown, and beside it the game's note for a reload.

/** In milliseconds. Each address goes into the browser's history, and Safari refuses more than three a second. */
const [WHILE_PAUSED, WHILE_RUNNING] = [400, 5000];

let wanted = location.hash.slice(1);
/** @type {string | null} */
let note = history.state;
let [timer, due, lastWritten] = [0, Infinity, -Infinity];

/** @returns {string} */
export const fragment = () => location.hash.slice(1);
/** @returns {string} */
export const address = () => location.href.split("#")[0];

/** @returns {string | null} */
export const reloadNote = () => history.state;

export function writeAddress() {
  clearTimeout(timer);
  [due, lastWritten] = [Infinity, performance.now()];
  if (wanted !== fragment() || note !== history.state) history.replaceState(note, "", wanted ? `#${wanted}` : address());
}

/** @param {number} gap since the last time */
function writeAfter(gap) {
  const next = lastWritten + gap;
  if (next >= due) return;
  clearTimeout(timer);
  [timer, due] = [setTimeout(writeAddress, next - performance.now()), next];
}

/** @param {string} fragment @param {boolean} isRunning */
export function showFragment(fragment, isRunning) {
  wanted = fragment;
  writeAfter(isRunning ? WHILE_RUNNING : WHILE_PAUSED);
}

/** @param {string} text @param {boolean} isUrgent */
export function noteForReload(text, isUrgent) {
  note = text;
  writeAfter(isUrgent ? WHILE_PAUSED : WHILE_RUNNING);
}

// The player is on the way to the address bar, or to another page.
addEventListener("blur", () => due < Infinity && writeAddress());

/** Of the entry that Back or Forward has led to. A new link has none. @type {string | null} */
let noteOfNewAddress = null;
addEventListener("popstate", ({ state }) => (noteOfNewAddress = state));

addEventListener("hashchange", ({ newURL }) => {
  wanted = newURL.split("#").slice(1).join("#");
  note = noteOfNewAddress;
  writeAddress();
  location.reload();
});
