// The real games, against their native builds.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { difference, eventually, native, newTab, open, picture, saves, site } from "./support.js";

const START = "--play --seed 1 --quality low";

test("Breakout is at most 2.5 MB gzipped", t => {
  const folder = path.join(site, "breakout");
  // The page does not fetch the licences.
  const names = readdirSync(folder).filter(name => name !== "LICENSES.txt");
  const bytes = names.reduce((sum, name) => sum + gzipSync(readFileSync(path.join(folder, name))).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 2_500_000, `${bytes} bytes`);
});

for (const [game, flags, progress] of [
  ["tetris", ["--autoplay"], /lines=[1-9]/],
  ["breakout", ["--autoplay"], /score=[1-9]/],
  ["sandbox", [], /bodies=[1-9]/],
]) {
  test(`a native replay of ${game} gives the same checksum`, async t => {
    const summary = native(game, ...flags, "--seed", "7", "--ticks", "3000", "--record", path.join(site, `${game}.replay`));
    assert.match(summary, progress);
    const tab = await newTab(t, "webgl2");
    await open(tab, game, `--headless --replay ../${game}.replay`, "ended");
    assert.equal((await tab.textContent("#output")).trim(), summary);
  });
}

for (const api of ["webgl2", "webgpu"]) {
  for (const game of ["tetris", "breakout"]) {
    test(`${api}: ${game} looks as it does natively`, async t => {
      const file = path.join(site, `${game}.png`);
      native(game, ...START.split(" "), "--ticks", "120", "--size", "480x300", "--screenshot", file);
      const expected = PNG.sync.read(readFileSync(file));
      const tab = await newTab(t, api);
      await open(tab, game, START);
      assert.equal(await tab.evaluate("window.api"), api);
      // The clock moves a piece and the scenery, so the two are never quite the same.
      await eventually(async () => {
        const share = difference(await picture(tab), expected);
        assert.ok(share < 0.05, `${share} of the pixels differ`);
      });
    });
  }
}

/** Each loses as fast as it can. */
const PLAYERS = {
  tetris: { table: "marathon", move: tab => tab.keyboard.press("Space") },
  breakout: { table: "arcade", move: tab => tab.mouse.click(5, 280) },
};

for (const [game, { table, move }] of Object.entries(PLAYERS)) {
  test(`a score in ${game} is kept across a reload, even before it has a name`, async t => {
    const tab = await newTab(t, "webgl2");
    const scores = async () => Object.entries(await saves(tab, game))
      .filter(([key]) => key.startsWith(`${table}.`)).map(([, row]) => parseInt(row));
    const lose = () => eventually(async () => {
      await move(tab);
      assert.ok("player.reserved-score" in await saves(tab, game));
    });
    await open(tab, game, START);
    await lose();
    await open(tab, game, START.replace("--seed 1", "--seed 2"));
    await eventually(async () => assert.equal((await scores()).length, 1));
    const [first] = await scores();
    assert.ok(first > 0);
    // A game that had not read the table back would put its next score in the first one's place.
    await lose();
    await tab.keyboard.press("Escape");
    // What is pasted or composed goes through an unseen field, which also passes Enter on.
    await eventually(async () => assert.equal(await tab.evaluate("document.activeElement.tagName"), "INPUT"));
    await tab.keyboard.insertText("Zoë");
    await tab.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
    await tab.keyboard.press("Enter");
    await eventually(async () => assert.equal((await saves(tab, game))["player.name"], "Zoë"));
    assert.equal((await scores()).length, 2);
    assert.ok((await scores()).includes(first));
  });
}
