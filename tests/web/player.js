// Plays the page in Chromium by real input, and reads its title, its downloads and its pixels.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, target } from "./browser.js";

export const { browser, address, close } = await launch();
after(close);
// Emulated density alone does not reach the size that a canvas is told in device pixels.
const dense = await launch("--force-device-scale-factor=2");
after(dense.close);
mkdirSync(`${target}screenshots`, { recursive: true });

export const DESKTOP = { viewport: { width: 1024, height: 640 } };
export const PHONE = { viewport: { width: 390, height: 700 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const BLOCK = "preset=block&paused";

/** Fails the test on any error in the console, and on any request to another site. */
export async function visit(t, fragment, device = DESKTOP, before = () => {}) {
  const context = await (device === PHONE ? dense.browser : browser).newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
  const [page, errors] = [await context.newPage(), []];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("dialog", (dialog) => errors.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url().includes(new URL(address).origin) || errors.push(request.url()));
  t.after(async () => {
    await page.screenshot({ path: `${target}screenshots/${t.name.split(" ").slice(0, 4).join("-")}.png` });
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.addInitScript(before);
  await page.goto(`${address}#${fragment}`);
  return page;
}

export async function until(what, isTrue) {
  for (const end = Date.now() + 60_000; !(await isTrue()); await sleep(100)) assert.ok(Date.now() < end, what);
}

/** Lets the panels take in what has been done. */
export const frames = (page, count = 4) =>
  page.evaluate(async (count) => {
    while (count--) await new Promise(requestAnimationFrame);
  }, count);

export async function type(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await frames(page);
  }
}

/** Through the palette. */
export async function act(page, label) {
  await type(page, "/");
  await page.keyboard.type(label);
  await frames(page);
  await type(page, "Enter");
}

/** The channels of each pixel in a part of the screen. */
export async function pixels(page, clip) {
  const bytes = execFileSync("convert", ["png:-", "-depth", "8", "rgb:-"], { input: await page.screenshot({ clip }), maxBuffer: 1 << 26 });
  return Array.from({ length: bytes.length / 3 }, (_, index) => [...bytes.subarray(3 * index, 3 * index + 3)]);
}

/** How many pixels of a row are live cells, where there are no panels. */
export async function lit(page, y) {
  const row = await pixels(page, { x: 0, y, width: page.viewportSize().width, height: 1 });
  return row.filter(([, green]) => green > 95).length;
}

/** The middle of the first button in the light theme, where there are no panels. */
export async function firstButton(page) {
  const { width, height } = page.viewportSize();
  const isButton = ([red, green, blue]) => Math.max(Math.abs(red - 225), Math.abs(green - 223), Math.abs(blue - 219)) <= 1;
  const marks = (await pixels(page, { x: 0, y: 0, width, height })).map(isButton);
  const isCorner = (_, at) => [0, 1, 2].every((row) => marks.slice(at + row * width, at + row * width + 30).filter(Boolean).length === 30);
  const corner = marks.findIndex((mark, at) => mark && isCorner(mark, at));
  return corner < 0 ? undefined : [(corner % width) + 15, Math.floor(corner / width) + 8];
}

export const showsError = async (page) =>
  (await pixels(page, { x: 0, y: 30, width: 700, height: 60 })).some(([red, green]) => red === 0xa3 && green === 0x1d);

export async function downloaded(page, label, ...keys) {
  const download = page.waitForEvent("download");
  await act(page, label);
  await type(page, ...keys);
  return readFileSync(await (await download).path());
}

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export const storedKeys = (page) => page.evaluate(() => lifescope.itemKeys().filter((key) => key.endsWith(".gz")));

/** A new visit in the same browser. */
export async function again(page, fragment) {
  await page.goto("about:blank");
  await page.goto(`${address}#${fragment}`);
}
