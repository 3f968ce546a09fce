// What a visitor does on the page, and what they see there.
import assert from "node:assert/strict";

import { decode, find } from "./pictures.js";

const MS_OF_PATIENCE = 60_000;

/** Asks until the answer is true. The limit only turns a hang into a failure. */
export async function until(question) {
  for (const end = Date.now() + MS_OF_PATIENCE; Date.now() < end; ) {
    const answer = await question();
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  assert.fail(`this never came true: ${question}`);
}

export class Tab {
  constructor(page, site) {
    this.page = page;
    this.site = site;
    page.setDefaultTimeout(MS_OF_PATIENCE);
  }

  async go(address) {
    await this.page.goto(new URL(address, this.site).href);
    return this;
  }

  async open(address) {
    await this.go(address);
    return this.running();
  }

  async reload() {
    await this.page.reload();
    return this.running();
  }

  async running() {
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    return this;
  }

  /** Waits for text that matches in the element, and returns all of its text. */
  says(selector, pattern) {
    return this.page.locator(selector).filter({ hasText: pattern, visible: true }).innerText();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).last().click();
  }

  choose(name, value) {
    return this.page.getByRole("combobox", { name, exact: true }).selectOption(value);
  }

  async pause() {
    await this.page.locator("canvas").press("Space");
    await this.says("#figures", /paused/);
  }

  frame() {
    return this.page.evaluate((patience) => {
      const never = new Promise((_, fail) => setTimeout(fail, patience, new Error("no frame")));
      return Promise.race([window.spy.frame(), never]);
    }, MS_OF_PATIENCE);
  }

  async picture() {
    return decode((await this.frame()).png);
  }

  /** Waits for a picture with this colour in it, or without. */
  shows(color, wanted = true) {
    return until(async () => {
      const picture = await this.picture();
      return find(picture, color).count > 0 === wanted && picture;
    });
  }

  async type(text) {
    await this.page.locator(".cm-content").press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** The editor holds only the lines that are near the view, which for a short file is all. */
  async code() {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  /** The options in the address, once they pass a test. */
  async address(test = () => true) {
    const read = () => new URLSearchParams(new URL(this.page.url()).search.replaceAll("+", "%2B"));
    await until(() => test(read()));
    return read();
  }

  /** Each gets a frame, as a person's would. */
  async keys(...names) {
    for (const name of names) {
      await this.page.keyboard.press(name);
      await this.frame();
    }
  }

  /** Types into the first slider of the chosen effect, in a panel whose Effects are open. */
  async slide(value) {
    await this.page.locator("canvas").focus();
    const down = Array(10).fill("ArrowDown");
    await this.keys("Tab", ...down, "Enter", ...String(value), "Enter");
  }

  async loseContext() {
    const canvas = await this.page.$("canvas");
    await this.page.evaluate(() => window.spy.loseContext());
    await canvas.waitForElementState("hidden");
    return this.running();
  }

  stored() {
    return this.page.evaluate(() => Object.fromEntries(Object.entries(localStorage)));
  }

  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return { name: file.suggestedFilename(), path: await file.path() };
  }

  /** Drags files or folders in from the desktop. */
  async drop(files, selector = "#picture") {
    const { x, y } = await this.page.locator(selector).boundingBox();
    const drag = { x: x + 50, y: y + 50, data: { items: [], files, dragOperationsMask: 1 } };
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, ...drag });
    }
  }
}
