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
