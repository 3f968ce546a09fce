import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { browserTest } from "./support/browser.js";
import { decode, renderNatively, shareThatDiffers } from "./support/pictures.js";
import { ROOT } from "./support/server.js";
import { until } from "./support/tab.js";

// As docs/web.md states: this share of the pixels may be further off than `levels`.
const TOLERANCES = { Mesa: { levels: 0, share: 0 }, SwiftShader: { levels: 2, share: 0.03 } };

// Not the gallery, whose letters are the browser's own.
const SCENES = ["village", "crowd", "swarm", "scroll", "sheet", "single", "map"];
const EFFECTS = fs
  .readdirSync(path.join(ROOT, "shaders/effects"))
  .flatMap((name) => /^(.+)\.glsl$/.exec(name)?.[1] ?? []);

const VIEW = ["--size=256x160", "--zoom=2", "--count=400", "--time=1.3", "--steps=5"];

/** Runs the `render` command in the page, once for each list of options. */
async function renderInBrowser(tab, lists) {
  await tab.go("?version");
  const files = await tab.page.evaluate(async (lists) => {
    const canvas = document.createElement("canvas");
    const program = await window.createSpriteswarm({ canvas, print() {}, printErr() {} });
    return lists.map((options) => {
      const status = program.callMain(["render", ...options, "-o", "/out.png"]);
      if (status !== 0) throw new Error(`render ${options.join(" ")} gave ${status}`);
      return program.FS.readFile("/out.png").toBase64();
    });
  }, lists);
  return files.map(decode);
}

/** Each must match its own native picture, and no other's: else the tolerance would hide faults. */
async function compareWithNative(tab, t, { levels, share }, cases) {
  const lists = cases.map((options) => [...VIEW, ...options]);
  const pictures = await renderInBrowser(tab, lists);
  const natives = lists.map(renderNatively);
  const wrong = [];
  pictures.forEach((picture, i) => {
    const shares = natives.map((native) => shareThatDiffers(picture, native, levels));
    const nearestOther = Math.min(...shares.toSpliced(i, 1));
    const percent = (part) => `${(100 * part).toFixed(3)}%`;
    const line = `${cases[i].join(" ")}: ${percent(shares[i])}; others ${percent(nearestOther)}`;
    t.diagnostic(line);
    if (shares[i] > share || nearestOther <= 3 * share) wrong.push(line);
  });
  assert.deepEqual(wrong, []);
}

const onCrowd = (effect) => ["--scene=crowd", `--effect=${effect}`];
const CASES = {
  scene: SCENES.map((scene) => [`--scene=${scene}`]),
  "built-in effect": [...["none", ...EFFECTS, "burn+outline"].map(onCrowd), ["--over=night"]],
  "pass and light": [["--pass=bloom"], ["--pass=grade"], ["--light=0,0,90", "--set=light_color=0"]],
};

for (const [driver, tolerance] of Object.entries(TOLERANCES)) {
  for (const [kind, cases] of Object.entries(CASES)) {
    browserTest(
      `on ${driver}, every ${kind} is the native picture`,
      (tab, { t }) => compareWithNative(tab, t, tolerance, cases),
      { driver },
    );
  }
}

browserTest("on Mesa, a fractional zoom is the native picture too", (tab, { t }) =>
  compareWithNative(tab, t, TOLERANCES.Mesa, [["--zoom=0.7"], ["--zoom=1.37"]]),
);

browserTest("the page opens on the native picture, with the address's options", async (tab) => {
  await tab.open("?count=300&seed=7&zoom=2&center=150,85&time=2.5&effect=outline");
  const picture = decode((await tab.page.evaluate(() => window.spy.first)).png);
  const options = ["--count=300", "--seed=7", "--zoom=2", "--center=150,85", "--time=2.5"];
  const size = `--size=${picture.width}x${picture.height}`;
  const native = renderNatively([...options, "--effect=outline", size]);
  assert.equal(shareThatDiffers(picture, native), 0);
});

browserTest("each scene is one instanced draw", async (tab) => {
  await tab.open("?scene=swarm&count=200&no-panel");
  assert.deepEqual((await tab.frame()).draws, [{ name: "drawArraysInstanced", instances: 200 }]);
  const scenes = await tab.page.locator("#scene option").allTextContents();
  assert.deepEqual(scenes, SCENES.toSpliced(-1, 0, "gallery"));
  for (const scene of scenes.slice(0, -1)) { // the map has lights and a pass
    await tab.choose("Scene", scene);
    await tab.says("#about", `${scene}: `);
    const { draws } = await tab.frame();
    assert.deepEqual(draws.map(({ name }) => name), ["drawArraysInstanced"], scene);
  }
  await tab.press("Panel"); // this shows that other draws would be seen
  await until(async () => (await tab.frame()).draws.length > 1);
});
