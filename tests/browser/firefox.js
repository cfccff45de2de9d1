// Firefox, with one game on each of its two graphics APIs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { difference, eventually, native, newTab, open, picture, site } from "./support.js";

// On a machine with no sound card, Firefox gives a page no speakers.
const START = "--play --seed 1 --quality low --mute";

for (const [api, game] of [["webgl2", "breakout"], ["webgpu", "tetris"]]) {
  test(`Firefox, ${api}: ${game} looks as it does natively, takes a key, and plays a native replay`, async t => {
    const [file, replay] = [`firefox-${game}.png`, `firefox-${game}.replay`];
    native(game, ...START.split(" "), "--ticks", "120", "--size", "480x300", "--screenshot", path.join(site, file));
    const expected = PNG.sync.read(readFileSync(path.join(site, file)));
    const tab = await newTab(t, `firefox-${api}`);
    await open(tab, game, START);
    assert.equal(await tab.evaluate("window.api"), api);
    // The clock moves a piece and the scenery, so the two are never quite the same.
    const share = async () => difference(await picture(tab), expected);
    await eventually(async () => assert.ok(await share() < 0.05, "it does not look the same"));
    await tab.keyboard.press("Escape");
    await eventually(async () => assert.ok(await share() > 0.05, "no menu has opened"));

    const summary = native(game, "--autoplay", "--seed", "7", "--ticks", "1000", "--record", path.join(site, replay));
    await open(tab, game, `--headless --replay ../${replay}`, "ended");
    assert.equal((await tab.textContent("#output")).trim(), summary);
  });
}
