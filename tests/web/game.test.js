// The page in Chromium, driven by real input, and judged by its title, its downloads and its pixels.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { native, target, titled } from "./browser.js";
import { BLOCK, DESKTOP, PHONE, act, address, again, clipboard, downloaded, firstButton, frames, lit, pixels, showsError, storedKeys, type, until, visit } from "./player.js";

test("the download is small, and the worker has no Bevy", () => {
  const size = (name) => gzipSync(readFileSync(`${target}web/${name}`)).length;
  const files = readdirSync(`${target}web`, { recursive: true }).filter((name) => name.includes("."));
  assert.ok(files.reduce((sum, name) => sum + size(name), 0) <= 7_000_000);
  const hasBevy = (name) => execFileSync("gzip", ["-dc"], { input: readFileSync(`${target}web/${name}`), maxBuffer: 1 << 28 }).includes("bevy_");
  assert.deepEqual(["page.bin", "worker.bin"].map((name) => hasBevy(files.find((path) => path.endsWith(name)))), [true, false]);
});

test("a seed gives the native cells after 1,000 generations", async (t) => {
  const page = await visit(t, "soup=700x500&seed=7&generations=1000&paused");
  await titled(page, "generation 1000 ");
  const rle = await downloaded(page, "save", "Enter");
  assert.equal(String(rle), native("run", "--soup", "700x500", "--seed", "7", "--generations", "1000", "--output", "-"));
});

test("a player toggles, zooms, copies, pastes and reloads", async (t) => {
  const page = await visit(t, BLOCK);
  await titled(page, "population 4.");
  await type(page, "h");
  await until("the block", async () => (await lit(page, 330)) === 62);
  await page.mouse.click(600, 330);
  await titled(page, "population 5.");
  await page.mouse.move(512, 320);
  await page.mouse.wheel(0, 120);
  await until("zooming out", async () => (await lit(page, 325)) < 60);

  await type(page, "Control+a", "Control+c");
  await until("RLE on the clipboard", async () => (await clipboard(page)).endsWith("2o$2obo!\n"));
  await page.evaluate(() => navigator.clipboard.writeText("bo$2bo$3o!"));
  await page.mouse.move(300, 200);
  await type(page, "Control+v");
  await until("the stamp", async () => (await lit(page, 200)) > 0);
  await page.mouse.click(300, 200);
  await titled(page, "population 10.");
  await type(page, "Escape", "Shift+C");

  await again(page, BLOCK);
  await titled(page, "population 4.");
  await until("the light theme", async () => (await pixels(page, { x: 200, y: 300, width: 1, height: 1 }))[0][0] > 200);
  await type(page, "h");
  await until("the offer", () => firstButton(page));
  await page.mouse.move(...(await firstButton(page)));
  await frames(page);
  await page.mouse.down();
  await page.mouse.up();
  await titled(page, "population 10.");
});

test("files are picked, dropped and downloaded", async (t) => {
  const page = await visit(t, BLOCK);
  await titled(page, "population 4.");
  const chooser = page.waitForEvent("filechooser");
  await act(page, "open");
  await (await chooser).setFiles({ name: "r.rle", mimeType: "text/plain", buffer: Buffer.from("b2o$2o$bo!") });
  await titled(page, "population 5.");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["OOO"], "blinker.cells"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await titled(page, "population 3.");
  const frameCount = (input) => String(execFileSync("identify", ["-format", "%m ", "-"], { input }));
  assert.equal(frameCount(await downloaded(page, "save picture", "Enter", "Enter")), "PNG ");
  assert.equal(frameCount(await downloaded(page, "record gif", "Enter", "Enter")), "GIF GIF ");
});

test("a copied link has the edits", async (t) => {
  const page = await visit(t, "soup=16x16&seed=1&generations=9&view=-20,-20,40x40&paused");
  await titled(page, "generation 9 ");
  const before = await page.title();
  await page.mouse.click(400, 90);
  await until("the edit", async () => (await page.title()) !== before);
  await type(page, "n");
  await titled(page, "generation 10 ");
  const title = await page.title();
  await type(page, "Shift+K");
  await until("the link", async () => (await clipboard(page)).startsWith(`${address}#drawing=`));
  await again(page, (await clipboard(page)).split("#")[1]);
  await titled(page, title);
});

test("on a phone, fingers toggle and pinch, and it turns", async (t) => {
  const page = await visit(t, BLOCK, PHONE);
  await titled(page, "population 4.");
  await frames(page, 10);
  await page.touchscreen.tap(100, 150);
  await titled(page, "population 5.");
  const size = () => page.evaluate(() => [game.width, game.height].join());
  assert.equal(await size(), "780,1400");

  const session = await page.context().newCDPSession(page);
  const touch = (type, ...xs) => session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 150, id })) });
  const before = await lit(page, 150);
  await touch("touchStart", 60, 140);
  for (const spread of [50, 65, 80]) await touch("touchMove", 100 - spread, 100 + spread);
  await touch("touchEnd");
  await until("the pinch", async () => (await lit(page, 150)) > 1.8 * before && before > 0);
  assert.match(await page.title(), /population 5$/);
  await page.setViewportSize({ width: 700, height: 390 });
  await until("the new size", async () => (await size()) === "1400,780");
});

test("a huge soup runs, pauses, and then rests", async (t) => {
  const page = await visit(t, "soup=16384x16384&seed=1&speed=max", DESKTOP, () => {
    const { drawArrays } = WebGL2RenderingContext.prototype;
    window.draws = 0;
    WebGL2RenderingContext.prototype.drawArrays = function (...all) {
      return draws++, drawArrays.apply(this, all);
    };
  });
  const state = () => page.evaluate(() => `${document.title} ${draws}`);
  const rests = async () => (await state()) === (await frames(page, 90).then(state));
  await until("some generations", async () => /generation \d\d/.test(await page.title()));
  const setHidden = (hidden) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      Object.defineProperty(document, "visibilityState", { value: hidden ? "hidden" : "visible", configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await setHidden(true);
  await until("a hidden page to rest", rests);
  await setHidden(false);
  const hidden = await state();
  await until("the page to wake", async () => (await state()) !== hidden);
  await type(page, "f", "Space");
  await until("a paused page to rest", rests);
  assert.ok(await page.evaluate(() => draws > 0));
});

test("a busy worker can be called off", async (t) => {
  const page = await visit(t, BLOCK);
  await titled(page, "population 4.");
  const [worker] = page.workers();
  assert.equal(await worker.evaluate(() => lifescope.isCalledOff(99n) || lifescope.isCalledOff(99n)), false);
  await page.evaluate(() => lifescope.callOff(1, 99n));
  // The browser logs the failed request that tells the worker.
  page.removeAllListeners("console");
  await until("the worker to notice", () => worker.evaluate(() => lifescope.isCalledOff(99n)));
});

test("the browser keeps its own shortcuts", async (t) => {
  const page = await visit(t, BLOCK);
  await titled(page, "population 4.");
  await page.evaluate(() => addEventListener("keydown", (event) => event.defaultPrevented && (window.taken ??= []).push(event.code)));
  await type(page, "Control+s", "Control+n", "Control+f", "Control+k", "Control+-", "F12", "Control+a", "n");
  await titled(page, "generation 1 ");
  assert.deepEqual(await page.evaluate(() => taken), ["KeyA", "KeyN"]);
});

for (const [what, fragment, before] of [
  ["damaged link", "preset=<img src=x onerror=alert(1)>"],
  ["greedy link", "soup=99999x99999"],
  ["forbidden storage", BLOCK, () => Object.defineProperty(window, "localStorage", { get: () => undefined.denied })],
]) {
  test(`a ${what} is reported`, async (t) => {
    const page = await visit(t, fragment, DESKTOP, before);
    await until("the message", () => showsError(page));
  });
}

test("a full storage is reported", async (t) => {
  const page = await visit(t, BLOCK);
  await titled(page, "population 4.");
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
    };
    for (let size = 1 << 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(size, "x".repeat(size));
      } catch {}
    }
  });
  assert.ok(!(await showsError(page)));
  await page.mouse.click(300, 200);
  await until("the message", () => showsError(page));
});

/** Autosaves are written in turn, so once a new drawing has one, all before it have been dealt with. */
async function autosaveAnotherDrawing(page) {
  const before = await storedKeys(page);
  await act(page, "clear the board");
  await titled(page, "population 0.");
  await until("a cell", async () => (await type(page, "Enter").then(() => page.title())).endsWith("population 1"));
  await until("its autosave", async () => (await storedKeys(page)).some((key) => !before.includes(key)));
}

test("a rule with a slash is typed key by key", async (t) => {
  const page = await visit(t, BLOCK);
  await titled(page, "population 4.");
  await type(page, "u", "Control+a", ..."B36/S23", "Enter");
  await until("the rule", async () => (await type(page, "Control+a", "Control+c").then(() => clipboard(page))).includes("B36/S23"));
});

test("a download leaves the drawing among the unsaved ones", async (t) => {
  const page = await visit(t, BLOCK);
  await titled(page, "population 4.");
  await page.mouse.click(300, 200);
  await until("the autosave", async () => (await storedKeys(page)).length === 1);
  await downloaded(page, "save", "Enter");
  await autosaveAnotherDrawing(page);
  await again(page, BLOCK);
  await titled(page, "population 4.");
  assert.equal((await storedKeys(page)).length, 2);
});

test("two tabs keep each other's bookmarks and settings", async (t) => {
  const first = await visit(t, "soup=9x9&seed=11&paused");
  const second = await first.context().newPage();
  await second.goto(`${address}#soup=9x9&seed=22&paused`);
  const settings = (page) => page.evaluate(() => atob(localStorage["lifescope/settings.toml"]?.split(",")[1] ?? ""));
  for (const page of [first, second]) await titled(page, "population");
  for (const [page, key, stored] of [[first, "Shift+C", 'theme = "light"'], [second, "Shift+G", "shows_grid = false"]]) {
    await page.bringToFront();
    await act(page, "bookmark");
    await type(page, key);
    await until(stored, async () => (await settings(page)).includes(stored));
  }
  assert.match(await settings(second), /theme = "light".*shows_grid = false.*seed = "11".*seed = "22"/s);
});

test("a drawing too large to store is given up", async (t) => {
  const page = await visit(t, BLOCK, DESKTOP, () => {
    window.stalls = 0;
    new PerformanceObserver((list) => (stalls += list.getEntries().filter((task) => task.duration > 1000).length)).observe({ type: "longtask" });
  });
  await titled(page, "population 4.");
  const chooser = page.waitForEvent("filechooser");
  await act(page, "open");
  const buffer = Buffer.from(native("run", "--soup", "6000x6000", "--seed", "1", "--generations", "0", "--output", "-"));
  await (await chooser).setFiles({ name: "large.rle", mimeType: "text/plain", buffer });
  await until("the file", async () => !(await page.title()).endsWith("population 4"));
  await type(page, "Enter", "Enter");
  await until("the message", () => showsError(page));
  const stalls = await page.evaluate(() => window.stalls);
  await type(page, "Enter");
  await autosaveAnotherDrawing(page);
  assert.deepEqual([await page.evaluate(() => window.stalls), (await storedKeys(page)).length], [stalls, 1]);
});

test("without WebGL2 the page says so", async (t) => {
  const page = await visit(t, "", DESKTOP, () => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.getByText("needs WebGL2").waitFor();
});

test("the toy runs in a frame of a site", async (t) => {
  const page = await visit(t, BLOCK);
  const [frame] = readFileSync(new URL("../../docs/web.md", import.meta.url), "utf8").match(/<iframe.*<\/iframe>/s);
  const body = `<link rel="icon" href="data:,"><h1>A site</h1>${frame.replace("https://example.org/life/", address)}`;
  await page.route(`${address}site`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${address}site`);
  await until("generations", async () => /generation [1-9]/.test(await page.frames()[1].title()));
  await page.evaluate(() => addEventListener("keydown", (event) => (window.heard = event.key)));
  await page.mouse.click(150, 200);
  await page.keyboard.press("o");
  assert.deepEqual(await page.evaluate(() => [document.activeElement.tagName, window.heard]), ["BODY", "o"]);
});

test("rules with many states and hexagons run as in the native program", async (t) => {
  for (const rule of ["BriansBrain", "B2/S34H", "R5,C0,M1,S34..58,B34..45,NM"]) {
    const population = JSON.parse(native("run", "--soup", "200x200", "--seed", "3", "--rule", rule, "--generations", "40", "--json")).population;
    const page = await visit(t, `soup=200x200&seed=3&rule=${encodeURIComponent(rule)}&generations=40&paused`);
    await titled(page, `population ${population}.`);
  }
});

test("a search uses the spare cores, and its finds outlast the page", async (t) => {
  const page = await visit(t, BLOCK, DESKTOP, () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
  const stored = () => page.evaluate(() => atob(localStorage["lifescope/collection.json"]?.split(",")[1] ?? ""));
  await titled(page, "population 4.");
  await type(page, "Shift+S", "Enter");
  await until("the board's worker, and two that search", () => page.workers().length >= 3);
  await until("a beehive in the collection", async () => (await stored()).includes("xs6_696"));
  await page.reload();
  await titled(page, "population 4.");
  assert.match(await stored(), /xs6_696/);
});

test("a clip that is dropped opens its place", async (t) => {
  const page = await visit(t, "preset=acorn&generations=5206&paused");
  await titled(page, "population 633.");
  let gif;
  page.on("download", async (download) => (gif = readFileSync(await download.path())));
  await type(page, "Shift+P");
  await until("the clip is saved", async () => gif ?? (await type(page, "Enter")));
  const friend = await visit(t, BLOCK);
  await titled(friend, "population 4.");
  await friend.evaluate((base64) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], "dive.gif"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, gif.toString("base64"));
  await titled(friend, "population 633.");
});

test("the first visit has the opening, which waits where less motion is wanted", async (t) => {
  const page = await visit(t, "", { ...DESKTOP, reducedMotion: "reduce" });
  await titled(page, "generation 0 - population 0");
  await frames(page, 20);
  await type(page, "n");
  await titled(page, "population 3");
  await frames(page, 20);
  await type(page, "n", "n");
  await titled(page, "generation 3 - population 3");
  await sleep(5000);
  assert.match(await page.title(), /population 3$/);
  await again(page, "");
  await page.waitForFunction(() => /population \d{5}/.test(document.title));
});

test("a part from another tab is placed, and the board is named, saved, reopened and offered again", async (t) => {
  const page = await visit(t, BLOCK);
  await titled(page, "population 4.");
  await type(page, "Shift+T");
  await titled(page, "population 0.");
  await type(page, "o", ..."beehive", "Enter");
  await titled(page, "population 6.");
  await type(page, "Control+a", "Control+c", "PageUp");
  await titled(page, "population 4.");
  await page.mouse.move(200, 200);
  await type(page, "Control+v");
  await until("the stamp", async () => (await page.mouse.click(200, 200).then(() => page.title())).endsWith("population 10"));
  await type(page, "Escape", "Shift+I", ..."Pair", "Enter");
  const download = page.waitForEvent("download");
  await act(page, "save");
  await type(page, "Enter");
  const [name, buffer] = [(await download).suggestedFilename(), readFileSync(await (await download).path())];
  assert.ok(name === "pair.rle" && String(buffer).includes("#N Pair\n"), `${name}: ${buffer}`);
  assert.deepEqual(await downloaded(page, "save"), buffer);

  await type(page, "Shift+T");
  await titled(page, "population 0.");
  const chooser = page.waitForEvent("filechooser");
  await act(page, "open");
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer });
  await titled(page, "population 10.");
  await type(page, "Shift+C", "PageUp");
  await titled(page, "population 6.");
  const friend = await page.context().newPage();
  await page.goto("about:blank");
  await friend.goto(`${address}#preset=glider&paused`);
  await titled(friend, "population 5.");
  await type(friend, "h");
  await until("the offer", () => firstButton(friend));
  await friend.mouse.click(...(await firstButton(friend)), { delay: 100 });
  await until("the tab that was in front", async () => (await friend.title()).endsWith("population 6") && (await sleep(1000).then(() => friend.title())).endsWith("population 6"));
  await type(friend, "PageDown");
  await titled(friend, "population 10.");
});

test("a picked folder is searched by its comments", async (t) => {
  const folder = `${target}tmp/picked`;
  mkdirSync(`${folder}/deeper`, { recursive: true });
  writeFileSync(`${folder}/a.rle`, "o!");
  writeFileSync(`${folder}/deeper/b.rle`, "#C A zigzagging word.\n7o!");
  const page = await visit(t, BLOCK);
  await titled(page, "population 4.");
  const chooser = page.waitForEvent("filechooser");
  await page.evaluate(() => lifescope.pickFolder());
  await (await chooser).setFiles(folder);
  await frames(page, 20);
  await type(page, ..."zigzagging");
  await until("the file", async () => (await type(page, "Enter").then(() => page.title())).endsWith("population 7"));
});
