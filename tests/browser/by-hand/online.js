// Tetris between two browsers. tests/online runs this, with a matchbox_server and no way out; CI does not.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, loaded, newTab, open } from "../support.js";

const SERVER = "ws://127.0.0.1:3536";
const PLAY = "--autoplay --mute --quality low --stats";

/** Notes the servers that the page gives to WebRTC. */
function spyOnServers() {
  window.servers = [];
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration) {
      super(configuration);
      window.servers.push(configuration.iceServers);
    }
  };
}

/** A tab whose `said(words)` waits for a line of the console. */
async function player(t, api) {
  const tab = await newTab(t, api, { viewport: { width: 240, height: 150 } });
  const lines = [];
  tab.on("console", message => lines.push(message.text()));
  tab.said = words => eventually(() => lines.find(line => line.includes(words)) ?? assert.fail(`no "${words}" in ${lines}`));
  await tab.addInitScript(spyOnServers);
  return tab;
}

/** Hosts, and gives the link to send, with more flags for the one who opens it. */
async function invite(host, hostFlags, guestFlags) {
  await open(host, "tetris", `--host= --signalling ${SERVER} ${hostFlags}`);
  const link = new URL((await host.said("hosting at")).split(" ").at(-1));
  link.searchParams.set("args", `${link.searchParams.get("args")} ${guestFlags}`);
  return link.href;
}

for (const [hostApi, guestApi] of [["webgl2", "firefox-webgl2"], ["firefox-webgl2", "webgl2"]]) {
  test(`${hostApi} hosts and ${guestApi} follows its link: one checksum, and no outside server`, async t => {
    const [host, guest] = [await player(t, hostApi), await player(t, guestApi)];
    await guest.goto(await invite(host, `${PLAY} --ticks 3600`, `${PLAY} --ticks 1800`));
    await loaded(guest);
    const agreed = [];
    for (const tab of [guest, host]) {
      const summary = await tab.said("desyncs=");
      t.diagnostic(summary);
      assert.match(summary, /rollbacks=[1-9].* desyncs=0 agreed_tick=\d{3}/);
      agreed.push(summary.match(/agreed_tick=\d+ agreed_checksum=\w+/)[0]);
      assert.equal(await tab.evaluate("JSON.stringify(window.servers)"), "[[]]");
    }
    assert.equal(agreed[0], agreed[1]);
  });
}

test("a tab that is closed in the middle of a match is missed", async t => {
  const [host, guest] = [await player(t, "webgl2"), await player(t, "webgl2")];
  await guest.goto(await invite(host, PLAY, `${PLAY} --name Bo`));
  await host.said("the match begins");
  await guest.close();
  await host.said("Bo has left.");
});

test("a signalling server that is missing or does not answer is named", async t => {
  const tab = await player(t, "webgl2");
  await open(tab, "tetris", "--host room");
  await tab.said("needs a signalling server");
  await open(tab, "tetris", "--join room --signalling ws://127.0.0.1:3537");
  await tab.said("The signalling server at ws://127.0.0.1:3537 does not answer.");
  // The browser reports the refused connection too.
  tab.errors = tab.errors.filter(error => !error.includes("WebSocket"));
});
