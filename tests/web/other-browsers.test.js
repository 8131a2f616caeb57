// Firefox and WebKit, which Playwright cannot drive as Debian builds them. So each gets a screen of its own, with real
// keys and clicks, and is judged by its window's title, the system's clipboard and its downloads.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serve, target } from "./browser.js";

const { address, server } = await serve();
after(() => server.kill());
mkdirSync(`${target}screenshots`, { recursive: true });

/** So narrow that Copy link has a button in the header. */
const [WIDTH, HEIGHT] = [700, 700];
const IN_A_DIALOG = /^(?!Lifescope)./;
const PANEL_COLOUR = [0x14, 0x18, 0x1f];

function firefox(home) {
  const preferences = {
    // Where WebKit puts them.
    "browser.download.dir": home,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": false,
    "browser.aboutwelcome.enabled": false,
    "browser.preonboarding.enabled": false,
    "termsofuse.bypassNotification": true,
    "datareporting.policy.dataSubmissionEnabled": false,
    "permissions.default.persistent-storage": 1,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.dns.disabled": true,
    "webgl.force-enabled": true,
  };
  writeFileSync(`${home}/user.js`, Object.entries(preferences).map(([key, value]) => `user_pref("${key}", ${JSON.stringify(value)});\n`).join(""));
  return ["firefox-esr", "--no-remote", "--profile", home, "--kiosk"];
}

const webKit = () => [execFileSync("sh", ["-c", "ls /usr/lib/*/webkit2gtk-4.*/MiniBrowser | tail -1"]).toString().trim(), `--geometry=${WIDTH}x${HEIGHT}`];

async function screenWith(t, browser, fragment) {
  const [home, programs] = [mkdtempSync(`${tmpdir()}/lifescope-`), []];
  mkdirSync(`${home}/patterns`);
  const env = { ...process.env, HOME: home, XDG_RUNTIME_DIR: home, WAYLAND_DISPLAY: undefined, NO_AT_BRIDGE: "1" };
  const start = ([program, ...words], stdout = "ignore") => programs[programs.push(spawn(program, words, { env, cwd: home, detached: true, stdio: ["ignore", stdout, "ignore"] })) - 1];
  const run = (program, ...words) => spawnSync(program, words.map(String), { env, timeout: 10_000, maxBuffer: 1 << 24 }).stdout;
  t.after(() => {
    run("import", "-window", "root", `${target}screenshots/${browser.name}.png`);
    for (const program of programs.reverse()) if (program.exitCode === null) process.kill(-program.pid);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  const screen = start(["Xvfb", "-displayfd", "1", "-screen", "0", `${WIDTH}x${HEIGHT}x24`, "-nolisten", "tcp", "-noreset"], "pipe");
  env.DISPLAY = `:${String(await once(screen.stdout, "data")).trim()}`;
  start(["openbox", "--sm-disable"]);
  await until("the window manager", () => run("xdotool", "get_num_desktops").length);
  start([...browser(home), `${address}#${fragment}`]);
  return { home, run, start };
}

async function until(what, isTrue) {
  for (const end = Date.now() + 60_000; !(await isTrue()); await sleep(200)) assert.ok(Date.now() < end, what);
}

for (const browser of [firefox, webKit]) {
  test(`in ${browser.name} a player types, copies, pastes, reloads, opens and saves`, async (t) => {
    // While the board runs, the worker's messages wake the frames.
    const { home, run, start } = await screenWith(t, browser, "preset=block&speed=4");
    const title = () => String(run("xdotool", "getactivewindow", "getwindowname"));
    const titled = (pattern) => until(String(pattern), () => pattern.test(title()));
    const copied = (pattern) => until(`${pattern} on the clipboard`, () => pattern.test(run("xclip", "-o", "-selection", "clipboard")));
    const slowly = (...words) => (run("xdotool", ...words), sleep(1200));
    const click = (x, y) => slowly("mousemove", x, y, "sleep", 0.5, "click", 1);
    const press = async (...keys) => {
      for (const key of keys) await slowly("key", key);
    };
    const enter = (text) => slowly("type", "--delay", 60, text).then(() => press("Return"));
    const act = (label) => press("slash").then(() => enter(label));

    await titled(/generation [1-9]\d* - population 4\b/);
    await click(200, 500);
    await press("u", "ctrl+a");
    await enter("B36/S23");
    await press("ctrl+a", "ctrl+c");
    await copied(/rule = B36\/S23\n2o\$2o!/);
    await press("Escape");
    await act("copy command");
    await copied(/^lifescope "#/);
    const column = run("import", "-window", "root", "-crop", `1x${HEIGHT}+${WIDTH / 2}+0`, "-depth", 8, "rgb:-");
    await click(WIDTH - 55, column.indexOf(Buffer.from(PANEL_COLOUR)) / 3 + 17);
    await copied(/^http:.*#.*generations=/);

    writeFileSync(`${home}/patterns/beehive.rle`, "b2o$o2bo$b2o!");
    start(["xclip", "-quiet", "-selection", "clipboard", `${home}/patterns/beehive.rle`]);
    await copied(/^b2o/);
    await press("ctrl+v");
    await click(200, 450);
    await titled(/population 10\b/);
    await press("Escape");

    run("xdotool", "key", "F5");
    await titled(/^Lifescope(?!.*population 10\b)/);
    await titled(/population 10\b/);

    await act("open");
    await titled(IN_A_DIALOG);
    await enter(`${home}/patterns/beehive.rle`);
    await titled(/population 6\b/);
    await act("save");
    const saved = `${home}/beehive.rle`;
    await until("the download", () => existsSync(saved) && readFileSync(saved, "utf8").includes("b2o$o2bo$b2o!"));
  });
}
