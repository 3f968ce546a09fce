// Long mixed sequences of what a person does, against a model of what they should then see.
import assert from "node:assert/strict";

import { browserTest } from "./support/browser.js";
import { find } from "./support/pictures.js";
import { keyOf } from "./support/shaders.js";
import { until } from "./support/tab.js";

const FILE = "effects/mine.glsl";
const STEPS = Number(process.env.SW_PAGE_STEPS ?? 26);
const SEEDS = Number(process.env.SW_PAGE_SEEDS ?? 1);
const VIEWPORT = { width: 1000, height: 480 };

function sourceOf({ initial, green, isBroken }) {
  return `uniform int mine_red = ${initial}; //! integer 0 255
vec4 effect(Sprite s) { return vec4(vec3(mine_red, ${green}, 77) / 255.0, 1.0); }
${isBroken ? "a slip" : ""}`;
}

/** Each acts on the page, and makes the same change to the model. `n` is 1 to 250. */
const ACTS = {
  async edit(tab, model, n) {
    Object.assign(model, { green: n, isBroken: false });
    await tab.type(sourceOf(model));
  },
  async editInitialiser(tab, model, n) {
    if (n === model.initial) return;
    Object.assign(model, { initial: n, red: n, isBroken: false });
    await tab.type(sourceOf(model));
  },
  async slip(tab, model) {
    await tab.type(sourceOf({ ...model, isBroken: true }));
    await tab.says("#problems", /error/);
    await tab.shows([model.red, model.green, 77]);
    await tab.reload(); // a value must wait for its shader
    await tab.type(sourceOf(model));
  },
  async slide(tab, model, n) {
    await tab.slide((model.red = n));
    await tab.keys("Escape");
  },
  async slideAndWrite(tab, model, n) {
    if (n === model.initial) return;
    await tab.slide((model.red = model.initial = n));
    await tab.keys("ArrowDown", "ArrowRight", "Enter", "Escape");
  },
  async resetAndMakeAgain(tab, model) {
    await tab.press("Reset");
    await tab.press("Delete this file");
    await tab.address((options) => !options.has("effect") && !options.has("set"));
    assert.deepEqual(await tab.stored(), {});
    await tab.press("New effect");
    await tab.press("Create");
    await tab.address((options) => options.has("effect"));
    model.red = model.initial;
    await tab.type(sourceOf(model));
  },
  async count(tab, model) {
    await tab.page.locator("canvas").press(model.count > 4 ? "-" : "+");
    model.count *= model.count > 4 ? 0.5 : 2;
  },
  async zoom(tab, model) {
    await tab.page.locator("canvas").press(model.zoom > 2 ? "PageDown" : "PageUp");
    model.zoom += model.zoom > 2 ? -1 : 1;
  },
  async lookElsewhere(tab) {
    await tab.choose("Shader file", "effects/water.glsl");
    await tab.choose("Shader file", FILE);
  },
  async twoScenesAndBack(tab) {
    for (const scene of ["swarm", "sheet"]) {
      await tab.choose("Scene", scene);
      await tab.address((options) => options.get("scene") === scene);
    }
    for (const scene of ["swarm", "single"]) {
      await tab.page.goBack();
      await until(async () => (await tab.page.locator("#scene").inputValue()) === scene);
      await tab.running();
    }
    await tab.choose("Shader file", FILE);
  },
  reload: (tab) => tab.reload(),
  async share(tab, model, _, newTab) {
    await tab.press("Share");
    const link = await tab.page.getByRole("textbox", { name: "Link" }).inputValue();
    await tab.press("Cancel");
    const other = await (await newTab()).open(link);
    await checkPicture(other, model);
    await other.page.close();
  },
};

function checkPicture(tab, { red, green, zoom }) {
  return until(async () => {
    const { count } = find(await tab.picture(), [red, green, 77]);
    return count === 16 * 16 * zoom ** 2;
  });
}

async function check(tab, model) {
  await checkPicture(tab, model);
  await tab.says("#problems", /Compiled/);
  await until(async () => (await tab.stored())[keyOf(FILE)] === sourceOf(model));
  assert.equal(await tab.code(), sourceOf(model));
  await tab.address(
    (options) =>
      options.get("set") === (model.red === model.initial ? null : `mine_red=${model.red}`) &&
      options.get("effect") === "mine" &&
      options.get("count") === String(model.count) &&
      options.get("zoom") === String(model.zoom),
  );
}

for (let seed = 1; seed <= SEEDS; seed++) {
  browserTest(
    `mixed sequence ${seed} leaves what the model says`,
    async (tab, { newTab }) => {
      let state = seed;
      const random = (below) => (state = (state * 48271) % 2147483647) % below;
      const model = { initial: 9, red: 9, green: 1, count: 4, zoom: 2 };
      await tab.open("?scene=single&count=4&clip=crowd&zoom=2");
      await tab.press("New effect");
      await tab.press("Create");
      await tab.address((options) => options.has("effect"));
      await tab.type(sourceOf(model));
      // Typing after a write comes first; then every act in a shuffled round, again and again.
      const done = [];
      for (let round = ["edit", "slideAndWrite"]; done.length < STEPS; ) {
        await check(tab, model).catch((cause) => assert.fail(`after ${done}: ${cause}`));
        if (!round.length) round = Object.keys(ACTS);
        done.push(round.splice(done.length < 2 ? -1 : random(round.length), 1)[0]);
        await ACTS[done.at(-1)](tab, model, 1 + random(250), newTab);
      }
      await check(tab, model);
    },
    { viewport: VIEWPORT },
  );
}
