// Fingers and other devices, under Chromium's emulation of a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, newTab, open, saves } from "./support.js";

function reports(tab, key, value) {
  return eventually(async () => assert.equal((await saves(tab, "witness"))[key], value));
}

/** The witness on a phone whose point is one of its units, and a way to send DevTools commands. */
async function phone(t, deviceScaleFactor, args) {
  const viewport = { width: 400, height: 300 };
  const tab = await newTab(t, "webgl2", { viewport, deviceScaleFactor, hasTouch: true, isMobile: true });
  const devtools = await tab.context().newCDPSession(tab);
  await open(tab, "witness", args);
  await reports(tab, "touch", "true");
  return { tab, devtools };
}

for (const ratio of [2, 3]) {
  test(`at a pixel ratio of ${ratio}, fingers land where they touch and the safe area is known`, async t => {
    const { tab, devtools } = await phone(t, ratio);
    const touch = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { id: 1, x: 150, y: 100 });
    await touch("touchStart", { id: 1, x: 150, y: 100 }, { id: 2, x: 380, y: 280 });
    await reports(tab, "fingers", "[[150.0, 100.0], [380.0, 280.0]]");
    await touch("touchCancel");
    await reports(tab, "fingers", "[]");
    await reports(tab, "pointer", "[150, 100]");
    assert.equal(await tab.evaluate("document.querySelector('canvas').width"), 400 * ratio);

    await devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 40, bottom: 20 } });
    await reports(tab, "safe", "[40, 0] [400, 280]");
  });
}

test("a text field takes the focus within the tap on it, which is what brings up a phone's keyboard", async t => {
  const { tab, devtools } = await phone(t, 2, "--form");
  await tab.waitForSelector("input", { state: "attached" });
  await tab.evaluate(() => {
    window.focused = [];
    window.addEventListener("touchend", () => window.focused.push(document.activeElement.tagName));
  });
  await tab.touchscreen.tap(200, 250);
  await tab.touchscreen.tap(300, 35);
  await eventually(async () => assert.deepEqual(await tab.evaluate("window.focused"), ["CANVAS", "INPUT"]));

  // As on Android: text comes with no keys, and Backspace has no code.
  await tab.keyboard.insertText("Kimm");
  await reports(tab, "name", "Kimm");
  for (const type of ["keyDown", "keyUp"]) {
    await devtools.send("Input.dispatchKeyEvent", { type, key: "Backspace", windowsVirtualKeyCode: 8 });
  }
  await reports(tab, "name", "Kim");
  await reports(tab, "touch", "true");
  assert.equal(await tab.evaluate("document.activeElement.tagName"), "INPUT");
});

test("a notch of the wheel is one line on a dense screen, and a key does not stick under Command", async t => {
  const { tab } = await phone(t, 2);
  await tab.evaluate(() => {
    const notch = new WheelEvent("wheel", { deltaY: 100, deltaMode: WheelEvent.DOM_DELTA_PIXEL });
    document.querySelector("canvas").dispatchEvent(notch);
  });
  await reports(tab, "wheel", "-1");

  // A Mac would send nothing when D comes up.
  await tab.keyboard.down("d");
  await reports(tab, "direction", "[1, 0]");
  await reports(tab, "touch", "false");
  await tab.keyboard.press("Meta");
  await reports(tab, "direction", "[0, 0]");
});
