import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { browserTest } from "./support/browser.js";
import { find, shareThatDiffers } from "./support/pictures.js";
import { ROOT } from "./support/server.js";
import { BLUE, BROKEN_ON_LINE_4, GREEN, keyOf, OUTLINE, OUTLINED } from "./support/shaders.js";
import { fragmentOf, paint, RED, STILL, store } from "./support/shaders.js";
import { until } from "./support/tab.js";

/** The numbers that stand beside the marks in the gutter. */
async function markedLines(tab, severity) {
  await tab.page.locator(`.cm-lint-marker-${severity}`).first().waitFor();
  return tab.page.evaluate((severity) => {
    const numbers = [...document.querySelectorAll(".cm-lineNumbers .cm-gutterElement")];
    return [...document.querySelectorAll(`.cm-lint-marker-${severity}`)].map((mark) => {
      const { top } = mark.parentElement.getBoundingClientRect();
      return numbers.findLast((each) => each.getBoundingClientRect().top === top).textContent;
    });
  }, severity);
}

browserTest("an edit changes the pixels; a broken one keeps them and is marked", async (tab) => {
  await tab.open(OUTLINED);
  assert.equal(await tab.page.locator("#file").inputValue(), OUTLINE);
  assert.equal(find(await tab.picture(), RED).count, 0);
  await tab.type(paint(RED));
  const good = await tab.shows(RED);

  await tab.type(BROKEN_ON_LINE_4);
  await tab.says("#problems", /effects\/outline.glsl:4.*no_such_name/);
  assert.deepEqual(await markedLines(tab, "error"), ["4"]);
  assert.equal(await tab.page.locator("#problems .error").count(), 1);
  // The program writes the error over the foot of the picture.
  const height = find(good, RED).top + 8;
  const top = ({ width, data }) => ({ width, height, data: data.subarray(0, 4 * width * height) });
  assert.equal(shareThatDiffers(top(await tab.picture()), top(good)), 0);

  await tab.type(`//! margn 2\n${paint(GREEN)}`);
  await tab.shows(GREEN);
  await tab.says("#problems", /warning: this note does nothing/);
  assert.deepEqual(await markedLines(tab, "warning"), ["1"]);
  assert.equal(await tab.page.locator(".cm-lint-marker-error").count(), 0);
});

browserTest("a broken stored edit lets the page start, and links to its line", async (tab) => {
  await store(tab, { "effects/bad.glsl": BROKEN_ON_LINE_4, "../outside.glsl": "" });
  await tab.open(OUTLINED);
  assert.equal(await tab.page.locator("#file option", { hasText: "outside" }).count(), 0);
  assert.equal(await tab.page.locator("#file").inputValue(), "effects/bad.glsl");
  await tab.choose("Shader file", "sprite.frag");
  await tab.press("effects/bad.glsl:4");
  assert.equal(await tab.code(), BROKEN_ON_LINE_4);
  assert.deepEqual(await markedLines(tab, "error"), ["4"]);
  assert.match(await tab.says(".cm-activeLine", /./), /no_such_name/);
  await tab.type(paint(BLUE));
  await tab.says("#problems", /Compiled/);
  await tab.choose("Effect", "bad");
  await tab.shows(BLUE);
});

browserTest("stored edits that pass the program's limits let the page start", async (tab) => {
  const many = Array.from({ length: 300 }, (_, i) => [`effects/e${i}.glsl`, paint(RED)]);
  await store(tab, Object.fromEntries(many));
  await tab.open(`${STILL}&effect=e1`);
  await tab.says("#problems", /at most 255 effects/);
  await tab.press("Reset");
  await tab.press("Reset all");
  await tab.says("#problems", /Compiled/);
});

browserTest("a new effect is put on the sprites at once, and can be deleted", async (tab) => {
  await tab.open(STILL);
  const plain = await tab.picture();
  await tab.press("New effect");
  const name = tab.page.getByRole("textbox", { name: "Name" });
  for (const refused of ["../up", "<b>", "water", "none", "gl", "a__b", ""]) {
    await name.fill(refused);
    assert.equal(await name.evaluate((field) => field.checkValidity()), false, refused);
  }
  await name.fill("glow");
  await name.press("Enter");
  await tab.page.waitForURL(/effect=glow/);
  assert.equal(await tab.page.locator("#file").inputValue(), "effects/glow.glsl");
  await until(async () => shareThatDiffers(await tab.picture(), plain) > 0);
  await tab.type(paint(RED));
  await tab.shows(RED);

  await tab.press("Reset");
  await tab.press("Delete this file");
  await tab.page.waitForURL((address) => address.search === STILL);
  await until(async () => shareThatDiffers(await tab.picture(), plain) === 0);
  assert.deepEqual(await tab.stored(), {});
});

browserTest("looking at a file changes nothing, and each file has its own undo", async (tab) => {
  await tab.open(`${STILL}&effect=flash+outline`);
  await tab.type(paint(RED));
  await tab.shows(RED);
  await tab.choose("Shader file", "effects/water.glsl");
  await tab.page.locator(".cm-content").press("ControlOrMeta+z");
  assert.deepEqual(await tab.stored(), { [keyOf(OUTLINE)]: paint(RED) });
  await tab.frame();
  assert.equal(await tab.page.locator("#effect").inputValue(), "flash+outline");
  await tab.press("Try it");
  await tab.address((options) => options.get("effect") === "water");
  await tab.choose("Shader file", OUTLINE);
  await tab.page.locator(".cm-content").press("ControlOrMeta+z");
  assert.deepEqual(await tab.stored(), {});
});

browserTest("an edited sheet_grid gives one picture, however it is reached", async (tab) => {
  const address = "?scene=sheet&set=sheet_speed=0&no-panel";
  const original = fs.readFileSync(path.join(ROOT, "shaders/sheet.glsl"), "utf8");
  await tab.open(address);
  const fire = await tab.picture();
  await tab.type(original.replace("= ivec2(1);", "= ivec2(2);"));
  const edited = await until(async () => {
    const picture = await tab.picture();
    return shareThatDiffers(picture, fire) > 0 && picture;
  });
  await tab.reload();
  assert.equal(shareThatDiffers(await tab.picture(), edited), 0);
  await tab.type(original);
  await until(async () => shareThatDiffers(await tab.picture(), fire) === 0);
});

browserTest("edits that were stored with the last release draw as they did", async (tab) => {
  const released = path.join(ROOT, "src/shading/released/2/sprite.frag");
  const green = "pixel.rgb = vec3(0, pixel.a, 0); }";
  const text = fs.readFileSync(released, "utf8").replace(/}\s*$/, green);
  await store(tab, { "sprite.frag": text });
  await tab.open(STILL);
  await tab.shows(GREEN);
  await tab.open(STILL + fragmentOf({ "sprite.frag": text.replace("0, pixel.a", "pixel.a, 0") }));
  await tab.shows(RED);
});

browserTest("a new pass works on the picture at once, and outlasts a reload", async (tab) => {
  await tab.open(STILL);
  await tab.press("New effect");
  await tab.press("Create a pass");
  await tab.address((options) => options.get("pass") === "mine");
  await tab.type("void mainImage(out vec4 c, vec2 p) { c = vec4(1, 0, 0, 0); }");
  await tab.shows(RED);
  await tab.reload();
  await tab.shows(RED);
  await tab.choose("Pass", "none");
  await tab.shows(RED, false);
});
