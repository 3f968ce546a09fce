import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { browserTest } from "./support/browser.js";
import { decode, find, scratch } from "./support/pictures.js";
import { ROOT } from "./support/server.js";
import { BLUE, GREEN, keyOf, OUTLINE, OUTLINED, paint, RED, STILL } from "./support/shaders.js";
import { KNOB, store } from "./support/shaders.js";
import { writeFile, writeSquare } from "./support/sheets.js";
import { until } from "./support/tab.js";

browserTest("an edit survives a reload; a reset asks first, and can be undone", async (tab) => {
  const edited = { [keyOf(OUTLINE)]: paint(RED) };
  await tab.open(OUTLINED);
  await tab.type(paint(RED));
  await tab.reload();
  assert.equal(await tab.code(), paint(RED));
  await tab.shows(RED);

  await tab.press("Reset");
  await tab.page.keyboard.press("Enter"); // a slip
  await tab.page.locator("dialog").waitFor({ state: "detached" });
  assert.deepEqual(await tab.stored(), edited);
  await tab.press("Reset");
  await tab.press("Reset this file");
  await tab.shows(RED, false);
  assert.deepEqual(await tab.stored(), {});
  await tab.page.locator(".cm-content").press("ControlOrMeta+z");
  assert.deepEqual(await tab.stored(), edited);
});

browserTest("a download runs natively by its command, and can be dropped back", async (tab) => {
  await store(tab, { "effects/mine.glsl": `// é ✓\n${KNOB}` });
  await tab.open(`${STILL}&effect=mine&set=mine_knob=1`);
  const zip = await tab.download("Download");
  assert.equal(zip.name, "spriteswarm-shaders.zip");
  const command = await tab.page.getByRole("textbox", { name: "Command" }).inputValue();
  execFileSync("python3", ["-m", "zipfile", "--extract", zip.path, scratch]);
  const folder = path.join(scratch, "spriteswarm-shaders");
  assert.ok(fs.readFileSync(path.join(folder, "README.txt"), "utf8").includes(command));
  const env = { PATH: `${path.join(ROOT, "build")}:${process.env.PATH}` }; // and no display
  execFileSync("sh", ["-c", command], { cwd: scratch, env, stdio: "pipe" });
  const picture = decode(fs.readFileSync(path.join(scratch, "spriteswarm.png"), "base64"));
  assert.ok(find(picture, RED).count > 0);

  const kept = await tab.stored();
  for (const dropped of [folder, writeFile("again.zip", fs.readFileSync(zip.path))]) {
    await tab.page.evaluate(() => localStorage.clear());
    await tab.open("?scene=swarm&count=1");
    await tab.drop([dropped]);
    await tab.address((options) => options.get("set") === "mine_knob=1");
    await tab.running();
    await tab.shows(RED);
    assert.deepEqual(await tab.stored(), kept);
  }
});

browserTest("an effect's image is dropped, kept and shared", async (tab, { newTab }) => {
  await tab.open(OUTLINED);
  await tab.type(
    "uniform sampler2D ink; //! image ink.png\n" +
      "vec4 effect(Sprite s) { return texture(ink, s.uv); }\n",
  );
  await tab.says("#problems", /ink.png/);
  await tab.drop([writeSquare("ink.png", BLUE)]);
  await tab.shows(BLUE);
  await tab.drop([writeSquare("my paper.png", RED)], "#code");
  await tab.says("#result", "//! image my_paper.png");
  await tab.reload();
  await tab.shows(BLUE);
  await tab.press("Share");
  const link = await tab.page.getByRole("textbox", { name: "Link" }).inputValue();
  await tab.page.evaluate(() => localStorage.clear());
  await (await (await newTab()).open(link)).shows(BLUE);
});

browserTest("two tabs keep each other's edits", async (tab, { newTab }) => {
  await tab.open(OUTLINED);
  const other = await (await newTab()).open(`${STILL}&effect=flash`);
  await tab.type(paint(RED));
  await other.type(paint(GREEN));
  const both = { [keyOf(OUTLINE)]: paint(RED), [keyOf("effects/flash.glsl")]: paint(GREEN) };
  await until(async () => Object.keys(await tab.stored()).length === 2);
  assert.deepEqual(await tab.stored(), both);

  await other.choose("Shader file", OUTLINE);
  await other.press("Try it");
  await other.shows(RED);
  await other.type(paint(BLUE));
  await tab.shows(BLUE);
  assert.equal(await tab.code(), paint(BLUE));
});

browserTest("full storage is said, and the edit is saved once there is room", async (tab) => {
  await tab.open(OUTLINED);
  await tab.page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(String(size), "x".repeat(size));
      } catch {
        // A smaller piece may fit.
      }
    }
  });
  await tab.type(paint(RED));
  await tab.says("#unsaved", /storage is full.*Download your edits/);
  await tab.shows(RED);
  await tab.page.evaluate(() => localStorage.clear());
  await tab.choose("Shader file", "effects/flash.glsl");
  await tab.type(paint(GREEN));
  await tab.page.locator("#unsaved").waitFor({ state: "detached" });
  assert.equal((await tab.stored())[keyOf(OUTLINE)], paint(RED));
});

browserTest("refused storage is said, and the editor still works", async (tab) => {
  await tab.page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  await tab.open(OUTLINED);
  await tab.type(paint(RED));
  await tab.says("#unsaved", /closed to this page/);
  await tab.shows(RED);
});

browserTest("a reload keeps a change that the address has yet to show", async (tab) => {
  await tab.open(OUTLINED);
  await tab.page.evaluate(() => (history.replaceState = () => undefined));
  await tab.choose("Effect", "flash");
  await tab.frame();
  await tab.reload();
  assert.equal(await tab.page.locator("#effect").inputValue(), "flash");
  await tab.open(OUTLINED);
  assert.equal(await tab.page.locator("#effect").inputValue(), "outline");
});
