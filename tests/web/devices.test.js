import assert from "node:assert/strict";

import { browserTest } from "./support/browser.js";
import { decode, find, plainPng, shareThatDiffers } from "./support/pictures.js";
import { paint, RED, STILL, store } from "./support/shaders.js";
import { writeFile, writeSquare } from "./support/sheets.js";
import { until } from "./support/tab.js";

const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

browserTest(
  "one finger pans, and two zoom",
  async (tab, { context }) => {
    await tab.open(STILL);
    await tab.page.locator("#sheet-files").setInputFiles(writeSquare("red.png", RED));
    const start = find(await tab.shows(RED), RED);
    const session = await context.newCDPSession(tab.page);
    async function gesture(from, to) {
      const steps = { touchStart: from, touchMove: to, touchEnd: [] };
      for (const [type, points] of Object.entries(steps)) {
        const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
    }
    const square = async () => find(await tab.picture(), RED);

    await gesture([[100, 300]], [[140, 270]]);
    await until(async () => (await square()).left === start.left + 40);
    // The picture's height is odd, so the edge lies on pixels' centres and may go either way.
    assert.ok(Math.abs((await square()).top - (start.top - 30)) <= 1);

    await gesture([[140, 330], [300, 330]], [[180, 330], [260, 330]]);
    await until(async () => (await square()).count === start.count / 4);
    assert.equal(await tab.page.evaluate(() => visualViewport.scale), 1);
  },
  PHONE,
);

browserTest(
  "the gallery fits a dense screen",
  async (tab) => {
    await tab.open("?scene=gallery&no-panel");
    const wide = writeFile("wide.png", plainPng(192, 16, RED));
    await tab.page.locator("#sheet-files").setInputFiles(wide);
    const { left, right, top, bottom } = find(await tab.shows(RED), RED);
    assert.equal((right - left + 1) / (bottom - top + 1), 192 / 16);
  },
  { ...PHONE, deviceScaleFactor: 2 },
);

for (const deviceScaleFactor of [2, 1.5]) {
  browserTest(
    `at a density of ${deviceScaleFactor}, the screen shows the picture pixel for pixel`,
    async (tab) => {
      await tab.open(STILL);
      await tab.page.locator("canvas").blur();
      const drawn = await tab.picture();
      assert.equal(drawn.width, 400 * deviceScaleFactor);
      const screen = decode((await tab.page.screenshot()).toString("base64"));
      const { y } = await tab.page.locator("canvas").boundingBox();
      const start = 4 * screen.width * Math.round(y * deviceScaleFactor);
      const shown = { ...drawn, data: screen.data.subarray(start, start + drawn.data.length) };
      assert.equal(shareThatDiffers(drawn, shown), 0);
    },
    { viewport: { width: 400, height: 300 }, deviceScaleFactor },
  );
}

browserTest(
  "the layout fits phones, upright and on their side, and larger screens",
  async (tab) => {
    await tab.open(STILL);
    await tab.press("Editor");
    await tab.press("Tools");
    const sizes = [[320, 568], [412, 800], [568, 320], [667, 340], [844, 390], [980, 700]];
    for (const [width, height] of [...sizes, [768, 1024], [800, 400], [1500, 700]]) {
      await tab.page.setViewportSize({ width, height });
      const boxes = await tab.page
        .locator("button, select, canvas, #code")
        .filter({ visible: true })
        .evaluateAll((all) =>
          all.map((each) => ({ id: each.id, ...each.getBoundingClientRect().toJSON() })),
        );
      for (const box of boxes) {
        const where = `${box.id || "canvas"} at ${width}x${height}`;
        assert.ok(box.left >= 0 && box.right <= width && box.bottom <= height, where);
        assert.ok(box.width >= 32 && box.height >= 32, where);
        const overlaps = (other) =>
          Math.min(box.right, other.right) > Math.max(box.left, other.left) &&
          Math.min(box.bottom, other.bottom) > Math.max(box.top, other.top);
        assert.deepEqual(boxes.filter(overlaps), [box], where);
      }
    }
  },
  PHONE,
);

browserTest("the header's lists can be read at any width", async (tab) => {
  await tab.open("?count=100");
  for (const width of [375, 799, 800, 979, 980, 1239, 1240, 1499, 1500]) {
    await tab.page.setViewportSize({ width, height: 400 });
    for (const list of await tab.page.locator("#choices select").all())
      assert.ok((await list.boundingBox()).width >= 64, `at ${width} px`);
  }
});

for (const settings of [{ viewport: { width: 1280, height: 720 } }, PHONE]) {
  const { width, height } = settings.viewport;
  browserTest(
    `at ${width} px, the first view is all picture, and a new slider is in sight`,
    async (tab) => {
      await tab.open("?count=100");
      await tab.frame();
      assert.equal((await tab.frame()).draws.length, 1, "nothing is drawn over the scene");
      assert.ok((await tab.page.locator("canvas").boundingBox()).height >= 0.85 * height);
      if (settings === PHONE) await tab.press("Editor");
      await tab.choose("Scene", "single");
      await tab.press("New effect");
      await tab.press("Create");
      await tab.shows([255, 77, 204]); // the swatch of its tint
    },
    settings,
  );
}

browserTest(
  "a finger scrolls a list, and chooses nothing by that",
  async (tab, { context }) => {
    const many = Array.from({ length: 40 }, (_, i) => [`effects/a${i}.glsl`, paint(RED)]);
    await store(tab, Object.fromEntries(many));
    await tab.open("?scene=single&frame=0&panel");
    const session = await context.newCDPSession(tab.page);
    const { y: top } = await tab.page.locator("canvas").boundingBox();
    async function touch(...ys) {
      for (const [i, y] of [...ys, undefined].entries()) {
        const type = i ? (y ? "touchMove" : "touchEnd") : "touchStart";
        const touchPoints = y ? [{ x: 200, y: top + y }] : [];
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
        await tab.frame();
        await tab.frame();
      }
    }
    await tab.frame();
    await touch(106);
    await touch(450, 430, 300, 140);
    await touch(140);
    const chosen = (await tab.address((options) => options.has("effect"))).get("effect");
    assert.match(chosen, /^a[12]\d$/);
  },
  PHONE,
);
