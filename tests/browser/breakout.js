// Breakout's editor in a page: a level is drawn, copied as a link, and opened from it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, loaded, newTab, open, saves } from "./support.js";

/** Presses keys one after another, with a few frames for the game to take each. */
async function keys(tab, ...names) {
  for (const name of names) {
    await tab.keyboard.press(name);
    for (let frame = 0; frame < 4; frame++) await tab.evaluate("new Promise(requestAnimationFrame)");
  }
}

test("a level that is made in Breakout opens from its link in another browser", async t => {
  const maker = await newTab(t, "webgl2", { permissions: ["clipboard-read", "clipboard-write"] });
  await open(maker, "breakout", "--quality low");
  // Level editor, New level, a brick; then the menu, Share, Copy a link.
  await keys(maker, "Shift", "ArrowDown", "ArrowDown", "ArrowDown", "Enter", "Enter", "Enter");
  await keys(maker, "Escape", "ArrowDown", "ArrowDown", "ArrowDown", "Enter", "Enter");
  const link = await eventually(async () => {
    const copied = await maker.evaluate("navigator.clipboard.readText()");
    assert.match(copied, /\/breakout\/\?args=--link/);
    return copied;
  });

  const friend = await newTab(t, "webgl2");
  await friend.goto(link);
  await loaded(friend);
  // Pause, Keep and edit.
  await keys(friend, "Shift", "Escape", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await eventually(async () => {
    const kept = (await saves(friend, "breakout"))["level.1"];
    assert.match(kept ?? "", /piece a box red/);
    assert.equal(kept, (await saves(maker, "breakout"))["level.1"]);
  });
});
