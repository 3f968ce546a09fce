// @ts-check
// Times the page, PixiJS and Phaser on the same swarm, by turns, in headless Chromium; run.sh sets
// it up. Draw calls are emptied, so a time is what a frame costs the page's thread. The peers'
// pictures are first checked against `spriteswarm render`.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

import { chromium } from "../../tests/web/support/packages.js";
import { decode, renderNatively, shareThatDiffers } from "../../tests/web/support/pictures.js";
import { ROOT, SITE } from "../../tests/web/support/server.js";

const PEERS = ["pixi", "phaser"];
const BUILD = path.join(ROOT, "build-peers");
const SWARM = ["--scene=swarm", "--size=1920x1080", "--alpha=0.5"];
const ON_THE_SYSTEMS_GL = ["--use-gl=angle", "--use-angle=gl-egl", "--enable-gpu"];
const [WARM_UP_FRAMES, TIMED_FRAMES] = [60, 120];
// As in bench/peers.py.
const [CHECKED_COUNT, CHECKED_FRAMES, LEVELS_APART, MOST_DIFFERING] = [10_000, 12, 3, 0.002];

/** @typedef {import("playwright-core").Browser} Browser */
/** @typedef {{ times: number[], sprites: number, picture: string }} Result */

/**
 * Runs in the page, before its scripts. It times the animation callbacks of each frame that draws.
 * @param {{ frames: number, draws: boolean }} wanted
 */
function watch({ frames, draws }) {
  /** @type {Map<number, number>} */
  const spent = new Map();
  /** @type {number[]} */
  const drawn = [];
  let sprites = 0;
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of ["drawElements", "drawArraysInstanced"].filter((n) => n in prototype)) {
      const draw = Reflect.get(prototype, name);
      Reflect.set(prototype, name, /** @this {WebGLRenderingContext} */ function (
        /** @type {number[]} */ ...args
      ) {
        sprites += name === "drawElements" ? args[1] / 6 : args[3];
        if (draws) draw.apply(this, args);
      });
    }
  }
  const request = window.requestAnimationFrame;
  const result = new Promise((resolve) => {
    window.requestAnimationFrame = (callback) =>
      request((now) => {
        if (drawn.length === frames) return;
        sprites = 0;
        const start = performance.now();
        callback(now);
        spent.set(now, (spent.get(now) ?? 0) + performance.now() - start);
        if (!sprites || drawn.push(now) < frames) return;
        const picture = draws ? document.querySelector("canvas")?.toDataURL() : "";
        resolve({ times: drawn.map((time) => spent.get(time)), sprites, picture });
      });
  });
  Object.assign(window, { result });
}

/** @param {string} name @param {number} count @returns {string | Buffer} */
function fileCalled(name, count) {
  if (name === "swarm.bin") {
    const options = [...SWARM, `--count=${count}`, "--frames=1"];
    return execFileSync(path.join(BUILD, "bench/export_swarm"), options, { maxBuffer: Infinity });
  }
  const [peer, kind] = name.split(".");
  if (!PEERS.includes(peer)) return fs.readFileSync(path.join(SITE, name));
  if (kind === "js") return fs.readFileSync(path.join(BUILD, name));
  return `<!doctype html><body><script type="module" src="${peer}.js"></script>`;
}

/**
 * @param {Browser} browser
 * @param {string} who @param {number} count @param {number} frames @param {boolean} draws
 * @returns {Promise<Result & { name: string }>}
 */
async function run(browser, who, count, frames, draws) {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  /** @type {Record<string, string>} */
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  // Isolation gives performance.now its finest steps.
  const headers = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  };
  await page.route("**/*", (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    const contentType = types[path.extname(name)];
    return route.fulfill({ body: fileCalled(name, count), contentType, headers });
  });
  const failure = new Promise((_, reject) => page.on("pageerror", reject));
  await page.addInitScript(watch, { frames, draws });
  const isPeer = PEERS.includes(who);
  const address = isPeer ? `${who}.html` : `index.html?scene=swarm&alpha=0.5&count=${count}`;
  await page.goto(`http://localhost/${address}`);
  const result = /** @type {Result} */ (await Promise.race([page.evaluate("result"), failure]));
  const name = isPeer ? await page.title() : who;
  await page.close();
  if (Math.abs(result.sprites / count - 1) > 0.01) {
    throw new Error(`${name} drew ${result.sprites} sprites, and not ${count}`);
  }
  return { ...result, name };
}

/** @param {number[]} values */
function median(values) {
  return [...values].sort((a, b) => a - b)[values.length >> 1];
}

/** @param {Browser} browser */
async function checkPictures(browser) {
  const ours = renderNatively([...SWARM, `--count=${CHECKED_COUNT}`, `--steps=${CHECKED_FRAMES}`]);
  for (const peer of PEERS) {
    const { name, picture } = await run(browser, peer, CHECKED_COUNT, CHECKED_FRAMES, true);
    const share = shareThatDiffers(ours, decode(picture), LEVELS_APART);
    console.log(`${(100 * share).toFixed(3)}% of ${name}'s pixels differ from ours`);
    if (share > MOST_DIFFERING) throw new Error("That is too many: the times would not compare.");
  }
}

/** @param {Browser} browser @param {number} count @param {number} rounds */
async function compare(browser, count, rounds) {
  /** @type {Map<string, number[]>} */
  const medians = new Map();
  for (let round = 0; round < rounds; round++) {
    for (const who of ["spriteswarm", ...PEERS]) {
      const { name, times } = await run(browser, who, count, WARM_UP_FRAMES + TIMED_FRAMES, false);
      medians.set(name, [...(medians.get(name) ?? []), median(times.slice(WARM_UP_FRAMES))]);
    }
  }
  const [ours] = medians.values();
  console.log(`\n${count} sprites, Chromium ${browser.version()}\n`);
  console.log("| | Median frame, ms | Times as long |\n|---|--:|--:|");
  for (const [name, times] of medians) {
    const ratios = times.map((ms, round) => ms / ours[round]);
    const range = [Math.min(...ratios), Math.max(...ratios)].map((n) => n.toFixed(1)).join("-");
    const ratio = median(ratios).toFixed(1);
    console.log(`| ${name} | ${median(times).toFixed(2)} | ${ratio} (${range}) |`);
  }
}

const { values } = parseArgs({
  options: {
    count: { type: "string", default: "200000" },
    rounds: { type: "string", default: "5" },
  },
});
const [count, rounds] = [Number(values.count), Number(values.rounds)];
if (![count, rounds].every((n) => Number.isInteger(n) && n > 0)) {
  console.error("--count and --rounds must be whole numbers, from 1 up");
  process.exit(2);
}
const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
  args: [...ON_THE_SYSTEMS_GL, "--ignore-gpu-blocklist", "--disable-gpu-compositing"],
  env: { EGL_PLATFORM: "surfaceless", ...process.env },
});
try {
  await checkPictures(browser);
  await compare(browser, count, rounds);
} finally {
  await browser.close();
}
