import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";

import { chromium } from "./packages.js";
import { serve } from "./server.js";
import { installSpy } from "./spy.js";
import { Tab } from "./tab.js";

const site = await serve();

/** What ANGLE draws with. Mesa is the native program's driver too; SwiftShader is Chromium's. */
const DRIVERS = {
  Mesa: ["--use-gl=angle", "--use-angle=gl-egl", "--enable-gpu", "--ignore-gpu-blocklist"],
  SwiftShader: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
};
Object.assign(process.env, { EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" });

const browsers = {};
after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));

function launch(driver) {
  // The same engine as the whole browser, whose windows and profiles take longer than the tests.
  const found = execFileSync("sh", ["-c", "command -v chromium-headless-shell"]);
  const executablePath = found.toString().trim();
  // A test is over before optimised WebAssembly would repay its compiling.
  const quickly = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering";
  const args = [...DRIVERS[driver], "--disable-gpu-compositing", quickly];
  return chromium.launch({ executablePath, args });
}

/** Wide enough for the editor to be open, and low, since the pixels are drawn in software. */
const SMALL = { viewport: { width: 940, height: 320 } };

/**
 * A test with a new visitor, whose first tab it is given. It also fails on a console error that is
 * not `allowed`, a WebGL error, an uncaught exception, and a request for anything outside the site.
 */
export function browserTest(name, body, { allowed, driver = "Mesa", ...settings } = {}) {
  test(name, async (t) => {
    browsers[driver] ??= await launch(driver);
    const context = await browsers[driver].newContext({ ...SMALL, ...settings });
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error().stack));
    context.on("console", (message) => {
      const isFault = message.type() === "error" || /INVALID_/.test(message.text());
      if (isFault && !allowed?.test(message.text())) faults.push(message.text());
    });
    context.on("request", (request) => {
      const isOwn = request.url().startsWith(site) || /^(blob|data):/.test(request.url());
      if (!isOwn) faults.push(`a request for ${request.url()}`);
    });
    await context.addInitScript(installSpy);
    const newTab = async () => new Tab(await context.newPage(), site);
    try {
      await body(await newTab(), { newTab, context, t });
    } finally {
      await context.close();
      for (const fault of faults) t.diagnostic(fault);
    }
    assert.deepEqual(faults, []);
  });
}
