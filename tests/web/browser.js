// Serves target/web from a sub-path, and opens it in Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const target = fileURLToPath(new URL("../../target/", import.meta.url));
const program = `${target}${process.env.LIFESCOPE_PROFILE ?? "release"}/lifescope`;

/** @param {...string} words @returns {string} what the native program prints */
export const native = (...words) => execFileSync(program, words, { maxBuffer: 1 << 28 }).toString();

/** @returns {Promise<{address: string, server: import("node:child_process").ChildProcess}>} */
export async function serve() {
  const words = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", target, "0"];
  const server = spawn("python3", words, { stdio: ["ignore", "pipe", "ignore"] });
  const [port] = String(await once(server.stdout, "data")).match(/(?<=port )\d+/);
  return { address: `http://127.0.0.1:${port}/web/`, server };
}

/** @param {...string} flags for Chromium
 * @returns {Promise<{browser: import("playwright-core").Browser, address: string, close(): Promise<void>}>} */
export async function launch(...flags) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags],
  });
  const { address, server } = await serve();
  return { browser, address, close: () => (server.kill(), browser.close()) };
}

/** @param {import("playwright-core").Page} page @param {string} text @returns {Promise<unknown>} */
export const titled = (page, text) =>
  page.waitForFunction((text) => `${document.title}.`.includes(text), text, { polling: 20, timeout: 120_000 });
