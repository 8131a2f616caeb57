// The game draws on demand, so it must be told when a script has something for it.

let wake = () => {};
let isDue = false;

/** @param {() => void} callback */
export function onNews(callback) {
  wake = callback;
}

/** However much news there is, it costs one frame. */
export function announce() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    wake();
  });
}

/** @type {string[]} */
const [messages, warnings] = [[], []];

/** It is shown for a moment, in place of the game's last message. @param {string} sentence */
export function tell(sentence) {
  messages.push(sentence);
  announce();
}

/** It stays until it is dismissed. @param {string} sentence */
export function warn(sentence) {
  warnings.push(sentence);
  announce();
}

/** @returns {string | undefined} */
export const takeMessage = () => messages.shift();
/** @returns {string | undefined} */
export const takeWarning = () => warnings.shift();
