// Tells what dropped or chosen files are: shaders, an effect's images, or sheets.
import { currentOptions } from "../address";
import { type ShaderFolder, shadersIn, unpack } from "../edits/archive";
import { folderOf, isImageName, isShaderName, type Texts, toText } from "../edits/files";
import { merge } from "../edits/merge";
import type { Workspace } from "../edits/workspace";
import type { Folder } from "../program/folders";
import type { Runner } from "../program/runner";
import { showMessage } from "../ui/messages";
import { type Pane, showEditor } from "./pane";

/** The images that the visitor's shaders name, each with its place beside the file that does. */
function imagesNamed(workspace: Workspace, open: string): Map<string, string> {
  const places = new Map<string, string>();
  for (const file of [...workspace.edits.keys(), open].filter(isShaderName)) {
    for (const [, name] of workspace.text(file)?.matchAll(/\/\/!\s*image\s+(\S+)/g) ?? []) {
      places.set(name, folderOf(file) + name);
    }
  }
  return places;
}

export class Arrivals {
  constructor(
    private readonly workspace: Workspace,
    private readonly pane: Pane,
    private readonly runner: Runner,
  ) {}

  async take(dropped: Folder, isOnEditor: boolean): Promise<void> {
    const files = unpack(dropped);
    const shaders = shadersIn(files, (file) => this.workspace.original(file) !== undefined);
    const named = imagesNamed(this.workspace, this.pane.file);
    const names = [...files.keys()].map((name) => name.replace(/[^\p{L}\p{N}_./-]/gu, "_"));
    const isForEffect = (name: string): boolean =>
      isImageName(name) && !name.includes("/") && (isOnEditor || named.has(name));
    if (shaders) await this.takeShaders(shaders);
    else if (names.every(isForEffect)) await this.takeImages(names, [...files.values()], named);
    else await this.runner.openSheets(files);
  }

  private async store(edits: Texts, options: string[]): Promise<[Texts, string[]] | undefined> {
    const { workspace } = this;
    const isTaken = (file: string): boolean => workspace.text(file) !== undefined;
    const merged = await merge({ edits, options }, workspace.edits, isTaken);
    for (const [file, text] of merged?.edits ?? []) workspace.edit(file, text);
    return merged && [merged.edits, merged.options];
  }

  private async takeShaders({ files, options, leftOut }: ShaderFolder): Promise<void> {
    const edits = [...files].filter(([file, text]) => text !== this.workspace.original(file));
    const stored = await this.store(new Map(edits), options ?? currentOptions());
    if (!stored) return;
    const names = [...stored[0].keys()];
    const triable = names.filter((file) => folderOf(file) && isShaderName(file));
    if (options) this.runner.startWith(stored[1]);
    else if (triable.length === 1) this.pane.tryFile(triable[0]);
    showEditor(true);
    const taken = names.length ? `Took in ${names.join(", ")}.` : "";
    const rest = leftOut.length ? ` The page has no place for ${leftOut.join(", ")}.` : "";
    showMessage("result", (taken || "Those shaders hold no edits.") + rest);
  }

  private async takeImages(
    names: string[],
    contents: Uint8Array[],
    named: Map<string, string>,
  ): Promise<void> {
    const folder = folderOf(this.pane.file) || "effects/";
    const place = (name: string): string => named.get(name) ?? folder + name;
    const images = new Map(names.map((name, i) => [place(name), toText(name, contents[i])]));
    const stored = await this.store(images, []);
    const taken = [...(stored?.[0].keys() ?? [])].map((file) => file.replace(/.*\//, ""));
    const unused = taken.find((name) => !named.has(name));
    const effect = /\/(.+)\./.exec(this.pane.file)?.[1] ?? "mine";
    const line = `uniform sampler2D ${effect}_image; //! image ${unused}`;
    const advice = unused ? ` An effect reads it with: ${line}` : "";
    if (stored) showMessage("result", `Took in ${taken.join(", ")}.${advice}`);
  }
}
