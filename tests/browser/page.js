// What the engine and its page do for any game, seen through the witness.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { address, eventually, loaded, newTab, open, picture, pixel, saves, served } from "./support.js";

const [BLUE, RED] = ["204080", "c03020"];

function reports(frame, key, value) {
  return eventually(async () => assert.equal((await saves(frame, "witness"))[key], value));
}

for (const api of ["webgl2", "webgpu"]) {
  test(`${api}: the canvas follows the page's size, and the pointer lands where it points`, async t => {
    const tab = await newTab(t, api, { viewport: { width: 400, height: 300 } });
    await open(tab, "witness");
    assert.deepEqual([await tab.evaluate("window.api"), await tab.title()], [api, "Witness"]);
    await tab.setViewportSize({ width: 300, height: 150 });
    await reports(tab, "view", "[600, 300]");
    await tab.mouse.click(200, 50);
    await reports(tab, "presses", "[MouseLeft]");
    await reports(tab, "pointer", "[400, 100]");
    await eventually(async () => {
      const shot = await picture(tab);
      assert.deepEqual([pixel(shot, 208, 58), pixel(shot, 212, 58), pixel(shot, 299, 149)], [RED, BLUE, BLUE]);
    });
  });
}

for (const api of ["webgl2", "webgpu"]) {
  test(`${api}: a frame whose last draw is clipped is shown whole`, async t => {
    const tab = await newTab(t, api, { viewport: { width: 400, height: 300 } });
    await open(tab, "witness");
    await tab.mouse.click(50, 50);
    await tab.keyboard.down("c");
    await eventually(async () => assert.equal(pixel(await picture(tab), 110, 110), "ffffff"));
    // Moving the square proves that the rest of the canvas is not left over from an earlier frame.
    await tab.mouse.move(300, 200);
    await eventually(async () => {
      const shot = await picture(tab);
      assert.deepEqual([pixel(shot, 110, 110), pixel(shot, 300, 200), pixel(shot, 50, 50)], ["ffffff", RED, BLUE]);
    });
  });

  test(`${api}: masks, mipmaps, meshes and lights are drawn`, async t => {
    const tab = await newTab(t, api, { viewport: { width: 400, height: 300 } });
    await open(tab, "witness");
    await tab.mouse.click(50, 50);
    await tab.keyboard.down("l");
    await eventually(async () => {
      const shot = await picture(tab);
      assert.deepEqual([pixel(shot, 110, 110), pixel(shot, 130, 110), pixel(shot, 380, 100)], ["ffffff", BLUE, "000000"]);
      // An eighth of white, give or take the driver's rounding.
      for (const grey of [pixel(shot, 216, 116), pixel(shot, 208, 208)]) assert.match(grey, /^(1e|1f|20|21|22){3}$/);
    });
  });
}

test("on a dense touch screen the canvas has every pixel, and a finger is the pointer", async t => {
  const tab = await newTab(t, "dense", { viewport: { width: 400, height: 300 }, deviceScaleFactor: 2, hasTouch: true });
  await open(tab, "witness");
  await eventually(async () => assert.deepEqual(await tab.evaluate("[carom.width, carom.height]"), [800, 600]));
  await tab.touchscreen.tap(300, 100);
  await reports(tab, "presses", "[MouseLeft]");
  await reports(tab, "pointer", "[300, 100]");
});

test("in an iframe, keys reach the game and do not scroll the page", async t => {
  const tab = await newTab(t, "webgl2", { viewport: { width: 600, height: 400 } });
  await tab.goto(address("framed.html"));
  const frame = tab.frames()[1];
  await loaded(frame);
  await frame.evaluate(`window.spared = [];
    addEventListener("keydown", event => setTimeout(() => event.defaultPrevented || spared.push(event.key)), true)`);
  await tab.mouse.click(150, 150);
  const presses = ["MouseLeft"];
  for (const key of ["Space", "ArrowDown", "PageDown"]) {
    await reports(frame, "presses", `[${presses.join(", ")}]`);
    await tab.keyboard.press(key);
    presses.push(key.replace("Arrow", ""));
  }
  await reports(frame, "presses", "[MouseLeft, Space, Down, PageDown]");
  await tab.keyboard.press("F12");
  await eventually(async () => assert.deepEqual(await frame.evaluate("spared"), ["F12"]));
  assert.equal(await tab.evaluate("scrollY"), 0);
});

test("a pad works", async t => {
  const tab = await newTab(t, "webgl2");
  // A browser offers no way to plug in a pad, so this stands in for its Gamepad API.
  await tab.addInitScript(`window.pad = { id: "pad", index: 0, connected: true, mapping: "standard",
    axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
    navigator.getGamepads = () => [pad]`);
  await open(tab, "witness");
  await reports(tab, "presses", "[]");
  await tab.evaluate("pad.buttons[0] = { pressed: true, value: 1 }");
  await reports(tab, "presses", "[PadA]");
  await tab.evaluate("pad.axes[1] = -1");
  await reports(tab, "presses", "[PadA, StickUp]");
});

test("sound starts with the first key", async t => {
  const tab = await newTab(t, "webgl2");
  // Asking the page anything counts as a gesture, so it speaks up by itself.
  await tab.addInitScript(`addEventListener("carom:running",
    () => setTimeout(() => console.log("loudest", window.loudest), 500), true)`);
  const before = tab.waitForEvent("console", message => message.text().startsWith("loudest"));
  await tab.goto(address("witness/"));
  assert.equal((await before).text(), "loudest undefined");
  await tab.keyboard.press("Space");
  await eventually(async () => assert.ok(await tab.evaluate("window.loudest") > 0.01));
});

// Stand-ins for Safari, in which only a fresh gesture starts sound, and for browsers that cannot tell of one.
for (const [browser, activation] of [
  ["whose last gesture is stale", "({ hasBeenActive: true, isActive: window.pressed ?? false })"],
  ["with no userActivation", "undefined"],
]) {
  test(`sound waits for a key in a browser ${browser}`, async t => {
    const tab = await newTab(t, "webgl2");
    await tab.addInitScript(`addEventListener("keydown", () => { window.pressed = true; }, true);
      addEventListener("carom:running", () => setTimeout(() => { window.settled = true; }, 500), true);
      Object.defineProperty(Navigator.prototype, "userActivation", { get: () => ${activation} })`);
    await tab.goto(address("witness/"));
    await tab.waitForFunction("window.settled");
    assert.equal(await tab.evaluate("window.loudest"), undefined);
    await tab.keyboard.press("Space");
    await eventually(async () => assert.ok(await tab.evaluate("window.loudest") > 0.01));
  });
}

test("a game that has ended starts again, and damaged saves are set aside", async t => {
  const tab = await newTab(t, "webgl2");
  await open(tab, "witness");
  await tab.keyboard.press("Escape");
  await tab.getByRole("button", { name: "Start again" }).click();
  await tab.waitForSelector("[data-state=running]");
  await reports(tab, "runs", "2");
  await tab.keyboard.press("Escape");
  await tab.waitForSelector("[data-state=ended]");
  await tab.evaluate(`localStorage.setItem("carom/witness/saves.txt", "junk")`);
  await open(tab, "witness");
  await reports(tab, "runs", "1");
  assert.equal(await tab.evaluate(`localStorage.getItem("carom/witness/saves.damaged-1.txt")`), "junk");
  assert.match(tab.errors.pop(), /damaged saves were set aside/);
});

test("the page says that it is loading until the game has come", async t => {
  const tab = await newTab(t, "webgl2");
  const held = new Promise(hold => tab.route("**/*.wasm", hold));
  await tab.goto(address("witness/"), { waitUntil: "commit" });
  const request = await held;
  await tab.getByText("Loading…").waitFor();
  await request.continue();
  await loaded(tab);
  assert.equal(await tab.evaluate(`document.querySelector("progress").value`), 1);
  assert.ok(await tab.locator("#notice").isHidden());
});

test("the bar shows how much of the game has come", async t => {
  const tab = await newTab(t, "webgl2");
  // This stands in for a network that stops after the first quarter.
  await tab.addInitScript(() => {
    const realFetch = fetch;
    window.fetch = async (name, options) => {
      const response = await realFetch(name, options);
      if (!String(name).endsWith(".wasm")) return response;
      const bytes = new Uint8Array(await response.arrayBuffer());
      return new Response(new ReadableStream({ start: stream => stream.enqueue(bytes.slice(0, bytes.length / 4)) }));
    };
  });
  await tab.goto(address("witness/"), { waitUntil: "commit" });
  await tab.locator("progress[value]").waitFor();
  assert.equal(await tab.evaluate(`document.querySelector("progress").value.toFixed(2)`), "0.25");
});

test("Enter starts a game again, but not the Enter that ended it", async t => {
  const tab = await newTab(t, "webgl2");
  await open(tab, "witness");
  await tab.keyboard.down("Enter");
  await tab.locator("button:focus").waitFor();
  await tab.evaluate(`addEventListener("click", () => window.clicked = true)`);
  // A key that is down already repeats.
  await tab.keyboard.down("Enter");
  await tab.keyboard.up("Enter");
  assert.deepEqual(await tab.evaluate("[window.clicked, document.body.dataset.state]"), [undefined, "ended"]);
  await Promise.all([tab.waitForEvent("load"), tab.keyboard.press("Enter")]);
  await loaded(tab);
  await reports(tab, "runs", "2");
});

test("a file is read afresh, whatever its name and with a byte-order mark, and a link leads back to it", async t => {
  const tab = await newTab(t, "webgl2");
  for (const [name, args] of [
    ["my level #2?.txt", `--read "my level #2?.txt"`],
    ["100% é.txt", "--read '100% é.txt'"],
    ["an old way.txt", "--read an%20old%20way.txt"],
  ]) {
    served.set(`witness/${name}`, `\ufeffcafé ${name.length}`);
    await open(tab, "witness", args);
    await reports(tab, "read", `café ${name.length}`);
    served.set(`witness/${name}`, "corrected");
    await tab.goto((await saves(tab, "witness")).link);
    await loaded(tab);
    await reports(tab, "read", "corrected");
  }
  // The last name is tried as it stands before it is taken for an address.
  assert.deepEqual(tab.errors.splice(0).map(error => error.includes("404")), [true, true]);
});

test("the tab has the game's icon and title, the pointer its picture, and frames their cap", async t => {
  const tab = await newTab(t, "webgl2");
  await open(tab, "witness");
  assert.match(await tab.getAttribute("link[rel=icon]", "href"), /^data:image\/png;base64,iVBOR/);
  await tab.keyboard.press("t");
  await eventually(async () => assert.equal(await tab.title(), "Level 2"));
  await tab.keyboard.press("i");
  await eventually(async () => assert.match(await tab.evaluate("carom.style.cursor"), /^url\(.*\) 3 5/));
  await tab.keyboard.press("n");
  await reports(tab, "settings.frame_cap", "15");
  const frames = async () => Number((await saves(tab, "witness")).frames);
  // The saves lag behind the game, so only a count that is written after the start is of use.
  const start = performance.now();
  const stale = await frames();
  await eventually(async () => assert.ok(await frames() > stale));
  const first = await frames();
  await eventually(async () => assert.ok(await frames() >= first + 30));
  const [drawn, seconds] = [await frames() - first, (performance.now() - start) / 1000];
  assert.ok(drawn <= 15 * seconds + 5, `${drawn} frames in ${seconds} s`);
});

test("a game may change its pointer in a tick that a change of size has set off", async t => {
  const tab = await newTab(t, "webgl2");
  // With these three held back, only the resize observer runs the game's loop.
  await tab.addInitScript(() => {
    for (const [owner, name] of [[window, "requestAnimationFrame"], [window, "setTimeout"], [scheduler, "postTask"]]) {
      const real = owner[name].bind(owner);
      owner[name] = (callback, ...rest) => real((...given) => window.holding || callback(...given), ...rest);
    }
    delete Element.prototype.requestPointerLock;
  });
  await open(tab, "witness");
  await reports(tab, "presses", "[]");
  await tab.evaluate("window.holding = true");
  // The first event after a pause gets a tick, and the key that comes with it waits for the next.
  await sleep(200);
  await tab.evaluate(() => ["keyup", "keydown"].forEach(type =>
    document.querySelector("canvas").dispatchEvent(new KeyboardEvent(type, { code: "KeyK", key: "k" }))));
  await sleep(200);
  // This observer is told after the game's.
  await tab.evaluate(() => new Promise(done => {
    const canvas = document.querySelector("canvas");
    new ResizeObserver(done).observe(canvas);
    canvas.style.width = "200px";
  }).then(() => {}));
  assert.equal(await tab.evaluate("document.body.dataset.state"), "running");
});

test("a game plays on a browser with no pointer lock and no full screen, as on an iPhone", async t => {
  const tab = await newTab(t, "webgl2");
  await tab.addInitScript(() => {
    for (const name of ["requestPointerLock", "requestFullscreen", "webkitRequestFullscreen"]) delete Element.prototype[name];
    for (const name of ["exitPointerLock", "exitFullscreen", "webkitExitFullscreen"]) delete Document.prototype[name];
  });
  await open(tab, "witness");
  const presses = [];
  for (const key of ["K", "F", "Space"]) {
    await tab.keyboard.press(key);
    presses.push(key);
    await reports(tab, "presses", `[${presses.join(", ")}]`);
  }
  await reports(tab, "fullscreen", "false");
  await tab.evaluate("carom.blur(); carom.focus()");
  await tab.keyboard.press("Escape");
  await tab.waitForSelector("[data-state=ended]");
});

for (const [fault, sabotage] of [
  // An older browser does not know some of the limits that wgpu asks for.
  ["gives no device", () => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = function () { return requestDevice.call(this, { requiredLimits: { maxOfTomorrow: 1 } }); };
  }],
  ["refuses the shaders", () => {
    const { createShaderModule } = GPUDevice.prototype;
    GPUDevice.prototype.createShaderModule = function () { return createShaderModule.call(this, { code: "nonsense" }); };
  }],
]) {
  test(`where WebGPU ${fault}, the game draws with WebGL2`, async t => {
    const tab = await newTab(t, "webgpu");
    await tab.addInitScript(sabotage);
    await open(tab, "witness");
    assert.equal(await tab.evaluate("window.api"), "webgl2");
    await eventually(async () => assert.equal(pixel(await picture(tab), 300, 200), BLUE));
    assert.match(tab.errors.pop(), /drawing with gl, since webgpu failed/);
  });
}

for (const [cause, api, args, message] of [
  ["no GPU API", "none", "", /needs a browser with WebGPU or WebGL2/],
  ["a bad flag", "webgl2", "--seed x", /--seed takes a whole number/],
  ["a missing replay", "webgl2", "--replay gone.replay", /gone.replay: cannot be read: the server answered 404/],
  ["a panic", "webgl2", "", /the game crashed: panicked at .*\nP was pressed/],
]) {
  test(`${cause} gives a readable message`, async t => {
    const tab = await newTab(t, api);
    await open(tab, "witness", args, cause === "a panic" ? "running" : "failed");
    await tab.keyboard.press("p");
    await tab.waitForSelector("[data-state=failed]");
    assert.ok(await tab.locator("#message").isVisible());
    // `innerText` is what shows, after any change of case by the style.
    assert.match(await tab.innerText("#message"), message);
    await tab.close();
    assert.ok(tab.errors.splice(0).some(error => message.test(error)));
  });
}
