// What the page does around the game: typing, its address, its storage and its life without a network.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readFileSync, rmSync } from "node:fs";
import { test } from "node:test";
import { target, titled } from "./browser.js";
import { BLOCK, DESKTOP, PHONE, act, address, again, clipboard, downloaded, frames, storedKeys, type, until, visit } from "./player.js";

const focused = (page) => page.evaluate(() => document.activeElement.id);

test("a phone's keyboard and an input method type into the game", async (t) => {
  const page = await visit(t, BLOCK, PHONE);
  await titled(page, "population 4.");
  await frames(page, 10);
  // The title, which opens the name.
  await page.touchscreen.tap(70, 17);
  await until("the keyboard", async () => (await focused(page)) === "typing");
  const session = await page.context().newCDPSession(page);
  const compose = (text) => session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  for (const text of ["g", "gl", "gliter"]) await compose(text);
  await page.keyboard.insertText("glider");
  await page.keyboard.insertText(" é/xx");
  await page.evaluate(() => document.execCommand("delete"));
  await type(page, "Backspace", "7", "Enter");
  await until("the keyboard to go", async () => (await focused(page)) === "game");
  assert.match(String(await downloaded(page, "save", "Enter")), /^#N glider é\/7$/m);
});

test("the address follows the board through a reload, Back and lost graphics", async (t) => {
  const page = await visit(t, "soup=64x64&paused");
  await titled(page, "generation 0 ");
  await type(page, "j");
  await titled(page, "generation 1000 ");
  await page.mouse.click(300, 100);
  await type(page, "n");
  await until("the address", () => /#drawing=.*&generations=1&view=.*&paused$/.test(page.url()));
  await titled(page, "generation 1001 ");
  const [title, url] = [await page.title(), page.url()];
  await until("the autosave", async () => (await storedKeys(page)).length === 1);
  const owners = new Set(await storedKeys(page));
  const loseGraphics = async () => {
    const loaded = page.waitForEvent("load");
    await page.evaluate(() => game.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
    await loaded;
  };
  for (const leave of [loseGraphics, () => page.reload(), () => page.goto("about:blank").then(() => page.goBack())]) {
    await leave();
    await titled(page, title);
    await until("the page to take over its drawing", async () => (await storedKeys(page)).every((key) => !owners.has(key)));
    const [drawing, ...others] = await storedKeys(page);
    await until("its note", () => page.evaluate((key) => key.includes(`${JSON.parse(history.state).front.autosave}.`), drawing));
    owners.add(drawing);
    assert.deepEqual([page.url(), others], [url, []]);
  }
  const loaded = page.waitForEvent("load");
  await page.evaluate(() => (location.hash = "preset=glider&paused"));
  await loaded;
  await titled(page, "population 5.");
  await page.evaluate(() => history.back());
  await titled(page, title);
  await until("the drawing after Back", async () => (await storedKeys(page)).some((key) => !owners.has(key)));
});

test("drawings move from local storage into the database", async (t) => {
  const released = JSON.parse(readFileSync(new URL("../released/d246c65/local-storage.json", import.meta.url), "utf8"));
  const page = await visit(t, BLOCK, DESKTOP, () => {
    if (navigator.storage) navigator.storage.persist = async () => (window.hasAskedToPersist = true);
  });
  await titled(page, "population 4.");
  await page.evaluate((items) => Object.assign(localStorage, items), released);
  const drawings = Object.keys(released).filter((key) => key.endsWith(".gz"));
  const inLocalStorage = () => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("autosave")));
  for (const _visit of [1, 2]) {
    await again(page, BLOCK);
    await titled(page, "population 4.");
    await until("the move", async () => (await inLocalStorage()).length === 0);
    assert.deepEqual(await page.evaluate((keys) => keys.map(lifescope.getItem), drawings), drawings.map((key) => released[key]));
  }
  await page.mouse.click(300, 300);
  await until("a new drawing", async () => (await storedKeys(page)).length === drawings.length + 1 && (await inLocalStorage()).length === 0);
  assert.ok(drawings.length > 0 && (await page.evaluate(() => hasAskedToPersist)));
});

test("a link that is longer than we would write stays in the address", async (t) => {
  let seed = 1;
  const row = () => Array.from({ length: 280 }, () => ((seed = (seed * 48271) % 2147483647) % 2 ? "o" : "b")).join("");
  const link = `pattern=${Array.from({ length: 280 }, row).join("$")}!&paused`;
  const page = await visit(t, link);
  await titled(page, "generation 0 - population 3");
  await type(page, "n");
  await titled(page, "generation 1 ");
  await page.evaluate(() => lifescope.writeAddress());
  assert.equal(page.url(), `${address}#${link}`);
});

test("a file that is renamed while the database fails is still there at the next visit", async (t) => {
  const [from, to] = ["lifescope/stamps/a", "lifescope/stamps/b"];
  const page = await visit(t, BLOCK);
  await titled(page, "population 4.");
  await page.evaluate((key) => lifescope.setItem(key, "1,kept"), from);
  await until("the database", () => page.evaluate((key) => !(key in localStorage), from));
  await page.evaluate(([from, to]) => {
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
    };
    lifescope.setItem(from, undefined);
    lifescope.setItem(to, "1,kept");
    localStorage.removeItem(to);
  }, [from, to]);
  await frames(page, 10);
  await again(page, BLOCK);
  await titled(page, "population 4.");
  assert.equal(await page.evaluate((key) => lifescope.getItem(key), from), "1,kept");
});

test("it runs and saves offline, and takes up a new version at the next start", async (t) => {
  const [modules, site] = [`${target}tmp/modules`, `${target}tmp/site`];
  const publish = () => execFileSync(new URL("../../scripts/assemble-site", import.meta.url).pathname, [modules, site]);
  cpSync(`${target}web-modules`, modules, { recursive: true });
  publish();
  const page = await visit(t, BLOCK);
  const start = async () => {
    await page.goto("about:blank");
    await page.goto(`${address.replace(/web\/$/, "tmp/site/")}#${BLOCK}`);
    await titled(page, "population 4.");
    return page.evaluate(() => window.isNewVersion ?? false);
  };
  await start();
  await page.evaluate(() => navigator.serviceWorker.ready);
  const { installabilityErrors } = await (await page.context().newCDPSession(page)).send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);

  rmSync(site, { recursive: true });
  assert.equal(await start(), false);
  assert.match(String(await downloaded(page, "save", "Enter")), /2o\$2o!/);

  appendFileSync(`${modules}/page.js`, "\nwindow.isNewVersion = true;\n");
  publish();
  await page.evaluate(async () => {
    const changed = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
    await (await navigator.serviceWorker.ready).update();
    await changed;
  });
  assert.match(String(await downloaded(page, "save")), /2o\$2o!/);
  assert.equal(await start(), true);
});

test("fullscreen stays in step when the browser ends it", async (t) => {
  const page = await visit(t, BLOCK);
  await titled(page, "population 4.");
  for (const _time of [1, 2]) {
    await act(page, "fullscreen");
    await until("fullscreen", () => page.evaluate(() => Boolean(document.fullscreenElement)));
    await frames(page, 20);
    await page.evaluate(() => document.exitFullscreen());
  }
});

test("on a Mac, Cmd works the game and is not also Back", async (t) => {
  const page = await visit(t, BLOCK, DESKTOP, () => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
  await titled(page, "population 4.");
  await page.evaluate(() => addEventListener("keydown", (event) => event.defaultPrevented && (window.taken = event.code)));
  await type(page, "Meta+a", "Meta+ArrowLeft");
  assert.equal(await page.evaluate(() => taken), "ArrowLeft");
  await type(page, "u", "End", "Meta+a", ..."B2/S", "Enter");
  await until("the rule", async () => (await type(page, "Meta+a", "Meta+c").then(() => clipboard(page))).includes("rule = B2/S\n"));
});
