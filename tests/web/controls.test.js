import assert from "node:assert/strict";
import fs from "node:fs";

import { browserTest } from "./support/browser.js";
import { decode, find } from "./support/pictures.js";
import { paint, RED, STILL, store } from "./support/shaders.js";
import { until } from "./support/tab.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

browserTest("the address follows the buttons and the keys, and opens again", async (tab) => {
  await tab.open("?workload=churn&count=0.1k&effect=flash+outline&utm_source=elsewhere");
  assert.equal(await tab.page.locator("#effect").inputValue(), "flash+outline");
  await tab.says("#figures", /^100 sprites · 1 draw call/);
  await tab.page.keyboard.press("6"); // the picture has the focus from the start
  await tab.page.waitForURL(/scene=single/);
  assert.match(tab.page.url(), /effect=flash\+outline/);
  await tab.choose("Effect", "none");
  await tab.page.waitForURL(({ search }) => !search.includes("effect"));
  await tab.reload();
  assert.equal(await tab.page.locator("#scene").inputValue(), "single");
});

browserTest("the demo opens whatever the address holds, and says what it left out", async (tab) => {
  await tab.open("?ref=x&igshid=1&=&utm_source=a&count=100");
  assert.equal((await tab.address((options) => options.size === 1)).get("count"), "100");
  assert.equal(await tab.page.locator("#failure").count(), 0);

  await tab.open("?scene=single&count=1,000&zoom=<b>&shaders=/tmp&effect=gone&set=gone_rate=2");
  const notice = await tab.says("#failure p", /^Left out of the address/);
  const causes = ["count=1,000 (it takes one value", "zoom=<b> (it takes", "the editor holds"];
  for (const part of [...causes, "effect=gone (there is no such", "set=gone_rate=2 (no shader"]) {
    assert.ok(notice.includes(part), notice);
  }
  assert.doesNotMatch(notice, /--|spriteswarm:/);
  await tab.page.waitForURL(({ search }) => search === "?scene=single");

  await tab.go("?help");
  await tab.says("#cover-text", /--scene NAME/);
  await tab.press("Start without the options");
  await tab.running();
  assert.equal(tab.page.url(), tab.site);
});

browserTest("keys reach the picture after a click on the toolbar", async (tab) => {
  await tab.open("?scene=single");
  await tab.press("Fit");
  await tab.keys("n");
  await tab.address((options) => options.get("over") === "night");
  await tab.page.locator("#effect").click();
  await tab.keys("Escape", "n");
  assert.equal((await tab.address((options) => !options.has("over"))).get("effect"), null);
});

browserTest("Ctrl+S stays with the page", async (tab) => {
  await tab.open(STILL);
  await tab.page.locator(".cm-content").press("ControlOrMeta+s");
  await tab.says("#result", /kept as you type/);
});

browserTest("flat varyings come from the first vertex wherever that is offered", async (tab) => {
  await tab.page.addInitScript(() => {
    const { getExtension } = WebGL2RenderingContext.prototype;
    const offered = {
      FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d,
      provokingVertexWEBGL: (mode) => (window.provokingVertex = mode),
    };
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return name === "WEBGL_provoking_vertex" ? offered : getExtension.call(this, name);
    };
  });
  await tab.open(STILL);
  assert.equal(await tab.page.evaluate(() => window.provokingVertex), 0x8e4d);
});

browserTest("a button records one loop as a GIF", async (tab) => {
  await tab.open("?scene=sheet&zoom=1&set=sheet_speed=20");
  const file = await tab.download("GIF");
  assert.equal(file.name, "spriteswarm-0001.gif");
  const bytes = fs.readFileSync(file.path, "latin1");
  const delays = bytes.split("\x21\xf9\x04").slice(1).map((block) => block.charCodeAt(1));
  assert.equal(delays.reduce((sum, delay) => sum + delay), (100 * 8) / 20);
});

browserTest(
  "the ramp's result names the count, the rate and the renderer, and can be copied",
  async (tab) => {
    await tab.open("?scene=swarm&count=100");
    await tab.press("Ramp");
    const result = await tab.says("#result p", /sprites/);
    const renderer = await tab.page.evaluate(() => {
      const gl = document.querySelector("canvas").getContext("webgl2");
      return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
    });
    assert.match(result, /^[\d,]+ sprites held [\d.]+ fps in the swarm scene/);
    assert.ok(result.includes(renderer), result);
    const held = Number(result.split(" ")[0].replaceAll(",", ""));
    assert.equal((await tab.frame()).draws[0].instances, held);
    await tab.press("Copy");
    assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), result);
  },
  CLIPBOARD,
);

browserTest("a screenshot is downloaded, and the picture can fill the screen", async (tab) => {
  await store(tab, { "effects/red.glsl": paint(RED) });
  await tab.open(`${STILL}&effect=red`);
  const shown = await tab.shows(RED);
  const file = await tab.download("Screenshot");
  assert.equal(file.name, "spriteswarm-0001.png");
  assert.deepEqual(find(decode(fs.readFileSync(file.path, "base64")), RED), find(shown, RED));
  await tab.press("Fullscreen");
  await until(async () => (await tab.picture()).width === tab.page.viewportSize().width);
});

browserTest("every control has a name, and the keyboard reaches it", async (tab) => {
  await tab.open(STILL);
  const outline = await tab.page.locator("body").ariaSnapshot();
  assert.doesNotMatch(outline, /- (button|combobox|textbox|img|link)(?! ")/);
  const controls = tab.page.locator(":is(button, select):enabled, canvas, a, .cm-content");
  const unreached = await controls.filter({ visible: true }).count();
  await tab.page.locator("#scene").focus();
  const reached = new Set();
  for (let i = 0; i < unreached; i++) {
    reached.add(await controls.evaluateAll((all) => all.indexOf(document.activeElement)));
    await tab.page.keyboard.press("Tab");
  }
  reached.delete(-1);
  assert.equal(reached.size, unreached);
  await tab.page.locator(".cm-focused").waitFor({ state: "detached" });
  assert.deepEqual(await tab.stored(), {});
});

browserTest("Bench times each method until it is stopped, and the picture returns", async (tab) => {
  await tab.open(STILL);
  await tab.page.locator("#cover").evaluate((cover) => {
    const stop = () => /10,000/.test(cover.innerText) && cover.querySelector("button").click();
    new MutationObserver(stop).observe(cover, { subtree: true, childList: true });
  });
  await tab.press("Bench");
  const table = await tab.says("#cover-text", /Median frames/);
  const rows = [...table.matchAll(/^\| +([\d,]+) \|(.*)\|$/gm)];
  assert.deepEqual(rows.map((row) => row[1]), ["1,000"]);
  const [tuned, tunedCpu, batched, batchedCpu] = rows[0][2].split("|").map(Number);
  assert.ok(tuned > tunedCpu && batched > batchedCpu, table);
  await tab.press("Back to the picture");
  await tab.running();
  assert.equal((await tab.frame()).draws[0].instances, 1);
});
