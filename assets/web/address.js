// Keeps the page's address on the place that is shown.

/** In milliseconds. Each address goes into the browser's history, and Safari refuses more than three a second. */
const [WHILE_PAUSED, WHILE_RUNNING] = [400, 5000];

let wanted = location.hash.slice(1);
let [timer, due, lastWritten] = [0, Infinity, -Infinity];

/** @returns {string} */
export const fragment = () => location.hash.slice(1);
/** @returns {string} */
export const address = () => location.href.split("#")[0];

export function writeAddress() {
  clearTimeout(timer);
  [due, lastWritten] = [Infinity, performance.now()];
  if (wanted !== fragment()) history.replaceState(null, "", wanted ? `#${wanted}` : address());
}

/** @param {string} fragment @param {boolean} isRunning */
export function showFragment(fragment, isRunning) {
  wanted = fragment;
  const next = lastWritten + (isRunning ? WHILE_RUNNING : WHILE_PAUSED);
  if (next >= due) return;
  clearTimeout(timer);
  [timer, due] = [setTimeout(writeAddress, next - performance.now()), next];
}

// The player is on the way to the address bar, or to another page.
addEventListener("blur", () => due < Infinity && writeAddress());

addEventListener("hashchange", ({ newURL }) => {
  wanted = newURL.split("#").slice(1).join("#");
  writeAddress();
  location.reload();
});
