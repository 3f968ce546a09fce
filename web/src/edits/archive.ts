// The shader folder as it leaves the page in a zip, and as it comes back.
import { strToU8, unzipSync, zipSync } from "fflate";

import { fromQuery, toQuery } from "../address";
import type { Folder } from "../program/folders";
import { isStorable, type Texts, toText } from "./files";

export const FOLDER_NAME = "spriteswarm-shaders";

const NOTE = "README.txt";
const MOST_MIB = 64;
const INNER = /^(effects|passes)\//;
const PASS = /\bvec4\s+pass\s*\(\s*vec2\b/;

export function pack(folder: Folder, command: string, options: string[]): Uint8Array {
  const note = [
    "To see this in a window, run the line below from beside this folder, with any sheets there.",
    command,
    "Or drop this folder on the page, which then opens at this address:",
    toQuery(options) || "?",
  ];
  const files = { ...Object.fromEntries(folder), [NOTE]: strToU8(`${note.join("\n\n")}\n`) };
  return zipSync({ [FOLDER_NAME]: files });
}

/** A lone zip stands for what it holds. */
export function unpack(files: Folder): Folder {
  const [[name, bytes]] = files;
  if (files.size > 1 || !/\.zip$/i.test(name)) return files;
  let size = 0;
  let inside: Folder;
  try {
    inside = new Map(
      Object.entries(
        unzipSync(bytes, {
          filter: (file) =>
            (size += file.originalSize) <= MOST_MIB * 2 ** 20 &&
            !/\/$|^__MACOSX\/|^\/|(^|\/)\.\.\//.test(file.name),
        }),
      ),
    );
  } catch (cause) {
    throw new Error(`${name} is damaged, or is no zip file.`, { cause });
  }
  if (size > MOST_MIB * 2 ** 20) throw new Error(`${name} holds over ${MOST_MIB} MiB: unpack it.`);
  if (!inside.size) throw new Error(`There are no files in ${name}.`);
  return inside;
}

export interface ShaderFolder {
  files: Texts;
  /** The state that it was downloaded in. */
  options?: string[];
  /** Files that the page has no place for. */
  leftOut: string[];
}

/** Nothing, unless the files are shaders. A loose one is an effect or a pass, unless `isMain`. */
export function shadersIn(
  dropped: Folder,
  isMain: (file: string) => boolean,
): ShaderFolder | undefined {
  const paths = [...dropped.keys()];
  const top = `${paths[0].split("/")[0]}/`;
  const root = !INNER.test(top) && paths.every((path) => path.startsWith(top)) ? top : "";
  const names = paths.map((path) => path.slice(root.length));
  const isShader = (name: string): boolean => /^[^/]+\.(glsl|vert|frag)$/.test(name);
  if (!names.some((name) => isShader(name.replace(INNER, "")))) return undefined;
  const isWhole = names.some((name) => INNER.test(name) || /^sprite\./.test(name));
  const isPass = (bytes: Uint8Array): boolean => PASS.test(toText(NOTE, bytes));
  const loose = [...dropped.values()].some(isPass) ? "passes/" : "effects/";
  const found: ShaderFolder = { files: new Map(), leftOut: [] };
  for (const [path, bytes] of dropped) {
    const name = path.slice(root.length);
    const isLoose = !isWhole && !isMain(name);
    if (name === NOTE) {
      const query = /^\?\S*/m.exec(toText(name, bytes));
      if (query) found.options = fromQuery(query[0]);
    } else if (isStorable(name)) {
      found.files.set(isLoose ? loose + name : name, toText(name, bytes));
    } else if (!/(^|\/)\./.test(name)) {
      found.leftOut.push(name);
    }
  }
  return found;
}
