// For scripts/benchmark: prints the seconds that the page's worker is busy with the first 1,000 generations
// of a soup, pictures included, and then the population.

import { setTimeout as sleep } from "node:timers/promises";
import { launch, titled } from "./browser.js";

const { browser, address, close } = await launch();
const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
await page.goto(`${address}#soup=${process.argv[2]}&seed=1&paused`);
await page.waitForFunction(() => /population [1-9]/.test(document.title));
// Landmarks are no part of stepping.
await page.keyboard.press("Shift+L");
await sleep(6000);
const [worker] = page.workers();
await worker.evaluate(() => {
  const { work } = lifescope.engine;
  self.busy = 0;
  lifescope.engine.work = () => {
    const [started, hasMore] = [performance.now(), work()];
    return (busy += performance.now() - started), hasMore;
  };
});
await page.keyboard.press("j");
await titled(page, "generation 1000 ");
console.log((await worker.evaluate(() => busy)) / 1000, (await page.title()).split(" ").at(-1));
await close();
