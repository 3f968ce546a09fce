import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";

import { browserTest } from "./support/browser.js";
import { find, plainPng, shareThatDiffers } from "./support/pictures.js";
import { ROOT } from "./support/server.js";
import { BLUE, GREEN, RED, STILL } from "./support/shaders.js";
import { writeFile, writeSquare } from "./support/sheets.js";
import { until } from "./support/tab.js";

async function choose(tab, button, files) {
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press(button)]);
  await chooser.setFiles(files);
}

browserTest("a descriptor that is dropped with its image is one sheet", async (tab) => {
  const frames = { corner: { frame: { x: 0, y: 0, w: 10, h: 6 } } };
  const json = writeFile("héro.json", JSON.stringify({ frames, meta: { image: "page.png" } }));
  await tab.open(STILL);
  const code = await tab.code();
  await tab.drop([writeSquare("page.png", RED), json], "#code");
  const { left, right, top, bottom } = find(await tab.shows(RED), RED);
  assert.equal((right - left + 1) / (bottom - top + 1), 10 / 6);
  await tab.says("#spoken", /^opened héro.json$/);
  assert.equal(await tab.code(), code);
  assert.equal(await tab.page.locator("#drop-hint").isVisible(), false);
});

browserTest("a folder can be dropped, and files and folders chosen", async (tab) => {
  // A browser lists a folder a hundred entries at a time.
  for (let i = 100; i < 220; i++) writeSquare(`walk/${i}.png`, RED);
  await tab.open("?scene=single&time=12000&fps=0.01&no-panel");
  await tab.drop([path.dirname(writeSquare("walk/220.png", GREEN))]);
  await tab.shows(GREEN);

  await tab.choose("Scene", "gallery");
  await choose(tab, "Sheets", [writeSquare("a.png", RED), writeSquare("b.png", BLUE)]);
  assert.ok(find(await tab.shows(BLUE), RED).count > 0);
  await choose(tab, "Folder", path.dirname(writeSquare("run/0.png", GREEN)));
  await tab.says("#spoken", /^opened run$/);
  await tab.shows(GREEN);
});

browserTest("a descriptor without its image asks for the two together", async (tab) => {
  const frames = { corner: { frame: { x: 0, y: 0, w: 10, h: 6 } } };
  await tab.open(STILL);
  await tab.drop([writeFile("lone.json", JSON.stringify({ frames, meta: { image: "a.png" } }))]);
  await tab.says("#failure", '"a.png" is missing; choose or drop the two together');
});

browserTest("the address's options cut the sheets that are chosen", async (tab) => {
  await tab.open("?scene=gallery&grid=1x2&clips=rows&color-key=0000ff");
  await choose(tab, "Sheets", writeFile("grid.png", plainPng(8, 16, RED, BLUE, GREEN, GREEN)));
  await tab.says("#spoken", /^opened grid.png$/);
  const picture = await tab.shows(RED);
  const [red, green] = [find(picture, RED), find(picture, GREEN)];
  assert.ok(red.right < green.left, "each row is a clip, with a place of its own");
  assert.equal(find(picture, BLUE).count, 0);
  await tab.page.keyboard.press("2");
  await tab.page.waitForURL(/scene=crowd/);
});

browserTest("what people really pick opens: a GIF, an export, a licence among it", async (tab) => {
  const gif = writeFile("spin.gif", "");
  execFileSync(path.join(ROOT, "build/spriteswarm"), ["render", "--scene=single", "-o", gif]);
  await tab.open("?scene=single&cell=8x8&no-panel");
  await tab.drop([gif]);
  await tab.says("#spoken", /^opened spin.gif$/);

  const frames = { top: { frame: { x: 0, y: 0, w: 8, h: 4 } } };
  const files = [
    writeFile("export/hero.json", JSON.stringify({ frames, meta: { image: "hero.png" } })),
    writeFile("export/hero.png", plainPng(8, 8, RED, BLUE)),
    writeFile("export/LICENSE.txt", "Free for any use.\n\nBy: nobody\n"),
  ];
  await choose(tab, "Folder", path.dirname(files[0]));
  await tab.says("#spoken", /^opened export.hero.json$/);
  assert.equal(find(await tab.shows(RED), BLUE).count, 0);
  await choose(tab, "Sheets", files);
  await tab.says("#spoken", /^opened hero.json, and left out .* LICENSE.txt$/);
});

browserTest("a sheet's warning shows each time that it is opened", async (tab) => {
  await tab.open("?scene=single&no-panel");
  for (const color of [RED, GREEN]) {
    await tab.drop([writeFile("odd.png", plainPng(8, 16, color, BLUE))]);
    await tab.shows(color);
    await tab.page.waitForTimeout(1200); // in which a reload of the file could replace it
    await tab.says("#spoken", /^odd.png is read as one frame/);
  }
});

browserTest(
  "a cut that is typed in the panel outlasts a lost context, a reload and Back",
  async (tab) => {
    const isCut = async () => find(await tab.shows(RED), BLUE).count === 0;
    await tab.open("?scene=single&fps=0.001");
    await tab.drop([writeFile("tall.png", plainPng(8, 16, RED, BLUE))]);
    await tab.shows(BLUE);
    const canvas = tab.page.locator("canvas");
    const { width } = await canvas.boundingBox();
    await canvas.click({ position: { x: width - 160, y: 149 }, delay: 50 });
    await tab.keys("1", "Tab", "4", "Enter");
    await tab.address((options) => options.get("grid") === "1x4");
    await tab.press("Panel");
    await until(isCut);
    assert.ok(await tab.loseContext().then(isCut));
    assert.ok(await tab.reload().then(isCut));
    assert.doesNotMatch(tab.page.url(), /tall/, "a host must not learn the files' names");
    await tab.drop([writeSquare("other.png", GREEN)]);
    await tab.shows(GREEN);
    await tab.page.goBack();
    await until(isCut);

    await tab.page.evaluate(async () => {
      const request = indexedDB.deleteDatabase("spriteswarm/1/sheets");
      await new Promise((resolve) => (request.onsuccess = resolve));
    });
    await tab.reload();
    await tab.says("#failure", /no longer holds tall.png/);
  },
  { viewport: { width: 1000, height: 480 } },
);

browserTest("a bad drop is said as text, and the sheet on show stays", async (tab) => {
  await tab.open(STILL);
  await tab.drop([writeSquare("good.png", RED)]);
  await tab.shows(RED);
  const name = "<img src=x onerror=\"alert('1')\">.png";
  await tab.drop([writeFile(name, "no picture")]);
  await tab.says("#failure", name);
  assert.equal(await tab.page.locator("#messages img").count(), 0);
  await choose(tab, "Sheets", [writeSquare("1/same.png", GREEN), writeSquare("2/same.png", BLUE)]);
  await tab.says("#failure", "Two of the files are named same.png");
  await tab.choose("Scene", "swarm"); // which reads the sheet's files again
  await tab.page.waitForURL(/scene=swarm/);
  await tab.choose("Scene", "single");
  await tab.page.waitForURL(/scene=single/);
  await tab.shows(RED);
});

browserTest("names are shown in the browser's own fonts", async (tab) => {
  const fetched = [];
  tab.page.on("request", (request) => fetched.push(request.resourceType()));
  const pictures = [];
  for (const name of ["待机", "攻击"]) {
    await tab.open(`?scene=gallery&no-panel&clips=${name}=0`);
    await choose(tab, "Sheets", writeSquare("hero.png", RED));
    pictures.push(await tab.shows(RED));
  }
  assert.ok(shareThatDiffers(...pictures) > 0, "two boxes would look the same as two others");
  assert.ok(!fetched.includes("font"));
});

browserTest("a map opens, with loose files or a folder, and outlasts a reload", async (tab) => {
  const map = (number) => `<map orientation="orthogonal" width="1" height="1" tilewidth="16"
    tileheight="16"><tileset firstgid="1" source="../art/set.tsx"/>
    <layer><data encoding="base64" compression="zstd">KLUv/SAEIQAA${number}</data></layer></map>`;
  const tileset = `<tileset tilewidth="16" tileheight="16"><tile id="0"><image source="r.png"/>
    </tile><tile id="1"><image source="g.png"/></tile></tileset>`;
  const art = [
    writeSquare("game/art/r.png", RED),
    writeSquare("game/art/g.png", GREEN),
    writeFile("game/art/set.tsx", tileset),
  ];
  await tab.open(STILL);
  await tab.drop([...art, writeFile("loose.tmx", map("AQAAAA=="))]);
  await tab.shows(RED);
  await tab.says("#about", "map: ");
  await tab.drop([path.dirname(path.dirname(writeFile("game/maps/one.tmx", map("AgAAAA=="))))]);
  await tab.shows(GREEN);
  await tab.reload();
  await tab.shows(GREEN);
});

/** Keeps the page's own writes waiting, as a slow disk would. */
function occupyStorage(ms) {
  const request = indexedDB.open("spriteswarm/1/sheets");
  return new Promise((resolve) => {
    request.onsuccess = () => {
      const table = request.result.transaction("drops", "readwrite").objectStore("drops");
      const end = Date.now() + ms;
      const ask = () => Date.now() < end && (table.count().onsuccess = ask);
      table.count().onsuccess = () => resolve(void ask());
    };
  });
}

browserTest("a drop is stored by the time it shows, and bad ones push none out", async (tab) => {
  await tab.open(STILL);
  await tab.drop([writeSquare("first.png", RED)]);
  await tab.shows(RED);
  await tab.page.evaluate(occupyStorage, 1500);
  await tab.drop([writeSquare("second.png", GREEN)]);
  await tab.shows(GREEN);
  await tab.reload();
  await tab.shows(GREEN);

  for (const name of ["a.png", "b.png", "c.png", "d.png"]) {
    await tab.drop([writeFile(name, "no picture")]);
    await tab.says("#failure", name);
  }
  await tab.page.goBack();
  await tab.shows(RED);
});

browserTest("the latest drop is kept, though the clock was set back", async (tab) => {
  await tab.open(STILL);
  for (const name of ["a.png", "b.png", "c.png", "d.png"]) {
    await tab.drop([writeSquare(name, RED)]);
    await tab.says("#spoken", name);
  }
  await tab.reload();
  await tab.page.evaluate(() => {
    const now = Date.now;
    Date.now = () => now() - 3_600_000;
  });
  await tab.drop([writeSquare("latest.png", GREEN)]);
  await tab.shows(GREEN);
  await tab.page.evaluate(occupyStorage, 0); // after the page's own writes
  await tab.reload();
  assert.ok(find(await tab.picture(), GREEN).count > 0);
});
