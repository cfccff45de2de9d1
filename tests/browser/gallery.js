// The gallery of lessons, made from the pages that are built already.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { address, eventually, loaded, newTab, pixel, programs, site } from "./support.js";

const root = path.resolve(import.meta.dirname, "../..");

test("on a phone's width, a lesson in the gallery runs, hears keys and shows its exact source", async t => {
  execFileSync("python3", ["-B", path.join(root, "tools/gallery"), "window", "--out", path.join(site, "gallery"),
    "--web", path.join(site, "lessons"), "--native", path.join(programs, "lessons")]);
  const tab = await newTab(t, "webgl2", { viewport: { width: 360, height: 640 } });
  const assertFits = async () => assert.equal(await tab.evaluate("document.documentElement.scrollWidth"), 360);

  await tab.goto(address("gallery/"));
  await tab.waitForFunction("document.querySelector('.card img').naturalWidth === 640");
  await assertFits();
  await tab.click(".card");
  const stage = await tab.waitForSelector("iframe");
  await loaded(await stage.contentFrame());
  await assertFits();
  // It holds `&mut` and `Result<Self>`, which would be lost if they were not escaped.
  assert.equal(await tab.textContent("pre"), readFileSync(path.join(root, "examples/lessons/window.rs"), "utf8"));

  // The sky starts blue, and Space turns it purple.
  const sky = async () => Buffer.from(pixel(PNG.sync.read(await stage.screenshot()), 160, 4), "hex");
  await eventually(async () => assert.ok((await sky())[2] > 100));
  const [red] = await sky();
  await tab.keyboard.press("Space");
  await eventually(async () => assert.ok((await sky())[0] > red + 20));
});
