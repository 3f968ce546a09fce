import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { inflateSync } from "node:zlib";

import { browserTest } from "./support/browser.js";
import { BLUE, BROKEN_ON_LINE_4, fragmentOf, GREEN, keyOf, OUTLINE } from "./support/shaders.js";
import { KNOB, OUTLINED, paint, RED, STILL, store } from "./support/shaders.js";

const MARKUP = '<img src="x" onerror="console.error(1)">';

function filesIn(link) {
  const [, data] = /#shaders=1\.([\w-]+)$/.exec(link);
  return JSON.parse(inflateSync(Buffer.from(data, "base64url")));
}

browserTest(
  "a shared link holds the options and the edits, unless they are too big",
  async (tab) => {
    const text = `// é ✓ ${MARKUP}\n${paint(RED)}`;
    await tab.open(OUTLINED);
    await tab.type(text);
    await tab.press("Share");
    await tab.press("Copy");
    await tab.page.locator("dialog").waitFor({ state: "detached" });
    const link = await tab.page.evaluate(() => navigator.clipboard.readText());
    assert.equal(new URL(link).search, OUTLINED);
    assert.deepEqual(filesIn(link), { [OUTLINE]: text });

    await tab.type(`// ${randomBytes(52_000).toString("base64")}`);
    await tab.press("Share");
    await tab.says("#failure", /too big for a link/);

    await tab.go(link); // only the fragment changes
    await tab.says("#link-banner", /came in a link/);
    await tab.shows(RED);
    assert.equal(await tab.code(), text);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

browserTest("a link's files replace the visitor's only when they say so", async (tab) => {
  const own = { [keyOf(OUTLINE)]: paint(RED), [keyOf("effects/own.glsl")]: paint(RED) };
  await store(tab, { [OUTLINE]: paint(RED), "effects/own.glsl": paint(RED) });
  await tab.open(OUTLINED + fragmentOf({ [OUTLINE]: paint(GREEN) }));
  await tab.shows(GREEN);
  await tab.type(paint(BLUE));
  await tab.page.waitForURL(({ href }) => filesIn(href)[OUTLINE] === paint(BLUE));
  assert.deepEqual(await tab.stored(), own);

  await tab.press("Keep these");
  await tab.says("dialog", /your own effects\/outline.glsl/);
  await tab.press("Cancel");
  assert.deepEqual(await tab.stored(), own);
  await tab.press("Keep these");
  await tab.press("Replace");
  await tab.page.waitForURL(({ hash }) => !hash);
  await tab.running();
  await tab.shows(BLUE);
  assert.deepEqual(await tab.stored(), { ...own, [keyOf(OUTLINE)]: paint(BLUE) });
});

browserTest("two effects of one name are both kept, each with its own values", async (tab) => {
  await store(tab, { "effects/mine.glsl": KNOB.replace("0, 0)", "255, 0)") });
  const theirs = fragmentOf({ "effects/mine.glsl": KNOB });
  await tab.open(`${STILL}&effect=mine&set=mine_knob=1${theirs}`);
  await tab.press("Keep these");
  await Promise.all([tab.page.waitForEvent("load"), tab.press("Keep both")]);
  await tab.running();
  await tab.shows(RED);
  assert.equal((await tab.address()).get("set"), "mine2_knob=1");
  await tab.choose("Effect", "mine");
  await tab.shows(GREEN);
});

browserTest("a link that cannot be copied stays on show", async (tab) => {
  await tab.page.addInitScript(() => (navigator.clipboard.writeText = () => Promise.reject()));
  await tab.open(STILL);
  await tab.press("Share");
  await tab.press("Copy");
  await tab.says("dialog", /copy it yourself/);
  assert.match(await tab.page.getByRole("textbox", { name: "Link" }).inputValue(), /#shaders=/);
});

browserTest("a link with a broken shader starts, and its error is only text", async (tab) => {
  const files = { "effects/theirs.glsl": `#include "<b>bold</b>"\n${BROKEN_ON_LINE_4}` };
  await tab.open(`${STILL}&effect=theirs${fragmentOf(files)}`);
  await tab.says("#problems", /effects\/theirs.glsl:1.*<b>bold<\/b>/);
  assert.equal(await tab.page.locator("b").count(), 0);
  await tab.press("Back to mine");
  await tab.page.waitForURL(tab.site);
  assert.deepEqual(await tab.stored(), {});
});

browserTest("a bad link gets one error, and a way on", async (tab) => {
  const good = fragmentOf({ [OUTLINE]: paint(RED) });
  const changed = good.slice(0, 40) + (good[40] === "A" ? "B" : "A") + good.slice(41);
  const names = ["../x.glsl", "effects/../../x.glsl", "/x.glsl", "effects\\x.glsl", "__proto__"];
  const cases = [
    [good.slice(0, -6), "is damaged"],
    [changed, "is damaged"],
    ["#shaders=1.%%%", "is damaged"],
    ["#shaders=", "is damaged"],
    [fragmentOf(["x"]), "is damaged"],
    [fragmentOf({ [OUTLINE]: 7 }), "is damaged"],
    [good.replace("=1.", "=3."), "needs a later version"],
    [fragmentOf({ [OUTLINE]: " ".repeat(30e6) }), "too big"],
    [`#shaders=1.${"A".repeat(70_000)}`, "too big"],
    ...[...names, `${MARKUP}.glsl`].map((name) => [fragmentOf({ [name]: "" }), `holds "${name}"`]),
  ];
  for (const [i, [fragment, message]] of cases.entries()) {
    await tab.go(`?seed=${i}${fragment}`);
    await tab.says("#cover-text", message);
  }
  assert.equal(await tab.page.locator("#cover img, canvas").count(), 0);
  await tab.press("Start without the link");
  await tab.page.waitForURL(tab.site);
  assert.deepEqual(await tab.stored(), {});
});
