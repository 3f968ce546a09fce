import assert from "node:assert/strict";

import { browserTest } from "./support/browser.js";
import { find } from "./support/pictures.js";
import { GREEN, RED, STILL } from "./support/shaders.js";
import { writeSquare } from "./support/sheets.js";

const SWAPS_RED_AND_GREEN = "vec4 effect(Sprite s) { return sprite_texel(s, s.uv).grba; }";

browserTest("a lost context comes back with the same scene, edits and sheets", async (tab) => {
  await tab.open("?scene=gallery&no-panel");
  await tab.drop([writeSquare("red.png", RED)]);
  await tab.shows(RED);
  await tab.choose("Scene", "single");
  await tab.choose("Effect", "flash");
  await tab.page.waitForURL(/effect=flash/);
  await tab.type(SWAPS_RED_AND_GREEN);
  await tab.shows(GREEN);

  await tab.loseContext();
  assert.ok(find(await tab.picture(), GREEN).count >= 16 * 16);
  assert.equal(await tab.page.locator("#scene").inputValue(), "single");

  await tab.page.evaluate(() => window.spy.loseContext());
  await tab.says("#cover-text", /taken the GPU away twice/);
  await tab.type(SWAPS_RED_AND_GREEN.replace("grba", "rgba"));
  await tab.press("Start again");
  await tab.running();
  await tab.shows(RED);
});

browserTest("without WebGL 2, the page says so", async (tab) => {
  await tab.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await tab.go("");
  await tab.says("#cover-text", /needs WebGL 2/);
  assert.equal(await tab.page.locator("#ramp").isEnabled(), false);
});

browserTest("without WebAssembly, the page says so", async (tab) => {
  await tab.page.addInitScript(() => delete window.WebAssembly);
  await tab.go("");
  await tab.says("#cover-text", /needs WebAssembly/);
});

browserTest(
  "without JavaScript, the page says so",
  async (tab) => {
    await tab.go("");
    assert.match(await tab.page.locator("#cover").innerText(), /^spriteswarm needs JavaScript/);
  },
  { javaScriptEnabled: false },
);

browserTest(
  "a file that does not arrive whole is named, and can be tried again",
  async (tab) => {
    const cases = [
      ["page.js", { status: 404 }],
      ["spriteswarm.js", { status: 404 }],
      ["spriteswarm.wasm", { status: 404 }],
      ["spriteswarm.wasm", { body: "a host's page for what it lacks" }],
    ];
    for (const [name, answer] of cases) {
      await tab.page.route(`**/${name}?*`, (route) => route.fulfill(answer), { times: 1 });
      await tab.go(STILL);
      await tab.says("#cover-text", `${name} could not be loaded`);
    }
    await tab.press("Try again");
    await tab.running();
  },
  { allowed: /status of 404/ },
);

browserTest("progress shows while the program loads", async (tab) => {
  await tab.page.addInitScript(() => {
    const whole = window.fetch;
    window.fetch = async (address) => {
      const bytes = new Uint8Array(await (await whole(address)).arrayBuffer());
      const start = (stream) => stream.enqueue(bytes.slice(0, bytes.length / 4));
      return new Response(new ReadableStream({ start }));
    };
  });
  await tab.go("");
  const bar = tab.page.locator("progress[value]:visible");
  assert.equal(Number(await bar.getAttribute("value")).toFixed(2), "0.25");
});
