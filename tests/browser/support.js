// A web server on loopback, a browser, and ways to wait for a game.
//
// CAROM_SITE is the folder that carom-web wrote, and CAROM_NATIVE holds the same games as programs.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";
import { PNG } from "pngjs";

export const site = path.resolve(process.env.CAROM_SITE ?? assert.fail("set CAROM_SITE"));
export const programs = path.resolve(process.env.CAROM_NATIVE ?? assert.fail("set CAROM_NATIVE"));
/** Only a failure takes this long. CAROM_PATIENCE sets it, in seconds. */
const PATIENCE = Number(process.env.CAROM_PATIENCE ?? 300) * 1000;
const SUBPATH = "/some/sub/path/";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };
const FRAMED = `<link rel="icon" href="data:,"><body style="margin: 0; height: 3000px">
  <iframe src="witness/" width="400" height="300" style="border: 0; margin: 50px"></iframe>`;

/** Files of a test's own, by their paths in the site. A browser may cache them for an hour. */
export const served = new Map();

const server = createServer((request, response) => {
  const name = decodeURIComponent(new URL(request.url, "http://host").pathname).replace(/\/$/, "/index.html");
  if (served.has(name.slice(SUBPATH.length))) {
    return response.writeHead(200, { "cache-control": "max-age=3600" }).end(served.get(name.slice(SUBPATH.length)));
  }
  const file = path.join(site, name.slice(SUBPATH.length));
  const body = name === `${SUBPATH}framed.html` ? FRAMED
    : name.startsWith(SUBPATH) && existsSync(file) && readFileSync(file);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[path.extname(name)] ?? "text/plain" });
  response.end(body || "");
}).listen(0, "127.0.0.1").unref();
await once(server, "listening");

function onPath(name) {
  return process.env.PATH.split(path.delimiter).map(folder => path.join(folder, name)).find(existsSync);
}

const executablePath = process.env.CHROMIUM ?? onPath("chromium");
const WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
// Without these, a WebGPU device is lost as soon as it draws to a canvas.
const VULKAN = ["--enable-features=Vulkan", "--use-vulkan=swiftshader"];
const FLAGS = {
  webgl2: WEBGL,
  webgpu: [...WEBGL, "--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader", ...VULKAN],
  // An emulated pixel ratio alone does not reach a canvas's resize observer.
  dense: [...WEBGL, "--force-device-scale-factor=2"],
  none: ["--disable-3d-apis"],
};
/** Firefox is to speak to the tests' server alone: no look-ups, telemetry, updates or checks of the network. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "toolkit.telemetry.enabled": false,
  "app.update.disabledForTesting": true,
  "app.normandy.enabled": false,
  "app.shield.optoutstudies.enabled": false,
  "nimbus.rollouts.enabled": false,
  "messaging-system.rsexperimentloader.enabled": false,
  "extensions.update.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "browser.region.update.enabled": false,
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
};
// Firefox draws with Mesa's software drivers, which it must be told to accept.
const PREFERENCES = {
  "firefox-webgl2": { "webgl.force-enabled": true, "dom.webgpu.enabled": false },
  "firefox-webgpu": {
    "dom.webgpu.enabled": true,
    "gfx.webgpu.ignore-blocklist": true,
    "gfx.webgpu.force-enabled": true,
  },
};
const browsers = {};
const displays = [];
after(async () => {
  await Promise.all(Object.values(browsers).map(browser => browser.close()));
  displays.forEach(display => display.kill());
});

/**
 * The system's own Firefox, driven through WebDriver BiDi, on an X server of its own.
 * playwright-core 1.66 sends a command that Firefox 153 does not know, so 1.64 is kept.
 */
export async function launchFirefox(preferences) {
  const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp"],
    { stdio: ["ignore", "pipe", "ignore"] });
  displays.push(display);
  const [number] = await once(display.stdout, "data");
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox"),
    headless: false,
    env: { ...process.env, DISPLAY: `:${parseInt(number)}`, WAYLAND_DISPLAY: undefined },
    firefoxUserPrefs: { ...OFFLINE, ...preferences },
    timeout: PATIENCE,
  });
}

function launch(api) {
  return api in PREFERENCES ? launchFirefox(PREFERENCES[api])
    : chromium.launch({ executablePath, args: FLAGS[api], timeout: PATIENCE });
}

/** Notes the kind of canvas that the game took, and the loudest sample that it played. */
function spy() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    const context = getContext.call(this, kind, ...rest);
    if (context) window.api = kind;
    return context;
  };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...rest) {
    window.loudest ??= 0;
    if (this.context.state === "running") window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
    return start.apply(this, rest);
  };
}

/** A fresh tab, with `api` a key of `FLAGS` or `PREFERENCES`. The test fails if `tab.errors` holds anything at its end. */
export async function newTab(test, api, options = {}) {
  browsers[api] ??= await launch(api);
  const tab = await browsers[api].newPage({ viewport: { width: 480, height: 300 }, ...options });
  tab.setDefaultTimeout(PATIENCE);
  tab.errors = [];
  tab.on("pageerror", error => tab.errors.push(String(error)));
  tab.on("console", message => {
    if (message.type() === "error" || message.text().startsWith("warning:")) tab.errors.push(message.text());
  });
  test.after(async () => {
    await tab.close();
    assert.deepEqual(tab.errors, []);
  });
  await tab.addInitScript(spy);
  return tab;
}

export function address(name, args = "") {
  return `http://127.0.0.1:${server.address().port}${SUBPATH}${name}?${new URLSearchParams({ from: "host", args })}`;
}

/** Waits until loading is over, and checks how it ended. */
export async function loaded(frame, expected = "running") {
  await frame.waitForSelector("body:not([data-state=loading])", { state: "attached" });
  assert.equal(await frame.getAttribute("body", "data-state"), expected, await frame.textContent("#message"));
}

export async function open(tab, game, args, expected) {
  await tab.goto(address(`${game}/`, args));
  await loaded(tab, expected);
}

/** Runs `check` again and again, until it stops throwing. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline || error.code !== "ERR_ASSERTION") throw error;
    }
  }
}

/** The game's saves, as an object. */
export async function saves(frame, game) {
  const text = await frame.evaluate(key => localStorage.getItem(key), `carom/${game}/saves.txt`);
  return Object.fromEntries((text ?? "").split("\n").filter(line => line.includes(" = ")).map(line => line.split(" = ")));
}

/** Runs the native build with no window, and gives its summary. */
export function native(game, ...args) {
  return execFileSync(path.join(programs, game), ["--headless", ...args], { encoding: "utf8" }).trim();
}

export async function picture(tab) {
  return PNG.sync.read(await tab.screenshot());
}

export function pixel({ data, width }, x, y) {
  return data.toString("hex", 4 * (y * width + x), 4 * (y * width + x) + 3);
}

/** The share of pixels that differ plainly. */
export function difference(one, other) {
  assert.deepEqual([one.width, one.height], [other.width, other.height]);
  let count = 0;
  for (let at = 0; at < one.data.length; at += 4) {
    count += [0, 1, 2].some(channel => Math.abs(one.data[at + channel] - other.data[at + channel]) > 16);
  }
  return count / (one.width * one.height);
}
