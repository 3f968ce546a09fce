// Effects whose pixels are known, and addresses that show them cheaply.
import { deflateSync } from "node:zlib";

export const RED = [255, 0, 0];
export const GREEN = [0, 255, 0];
export const BLUE = [0, 0, 255];

/** One sprite that holds one frame, so that the picture stays the same. */
export const STILL = "?scene=single&frame=0&zoom=2&no-panel";
export const OUTLINED = "?scene=single&frame=0&zoom=2&effect=outline&no-panel";
export const OUTLINE = "effects/outline.glsl";

export const keyOf = (file) => `spriteswarm/1/shaders/${file}`;

export function paint(color) {
  return `vec4 effect(Sprite s) {\n    return vec4(vec3(${color.join(", ")}) / 255.0, 1.0);\n}\n`;
}

/** Black, and red at 1. */
export const KNOB = `uniform float mine_knob = 0.0; //! slider 0 1
${paint(["mine_knob * 255.0", 0, 0])}`;

export const BROKEN_ON_LINE_4 = `// a comment

vec4 effect(Sprite s) {
    return vec4(no_such_name);
}
`;

/** Written from docs/web.md, with none of the page's code. */
export function fragmentOf(files) {
  return `#shaders=1.${deflateSync(JSON.stringify(files)).toString("base64url")}`;
}

/** As if an earlier visit had left them. */
export async function store(tab, files) {
  await tab.go("licences/index.html");
  const entries = Object.entries(files).map(([file, text]) => [keyOf(file), text]);
  await tab.page.evaluate((all) => all.forEach((each) => localStorage.setItem(...each)), entries);
}
