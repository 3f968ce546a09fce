// Keeps a running program's shader folder the same as the workspace. The program watches that
// folder, as it does on a desktop.
import type { Files } from "../../program";
import type { Workspace } from "../edits/workspace";
import { SHADER_FOLDER, writeFolder } from "./folders";

/** A compile holds up the page, so it waits for a pause in the typing. */
const MS_OF_PAUSE = 250;

export class ShaderFeed {
  private fs: Files | undefined;
  private written = new Set<string>();
  private readonly waiting = new Set<string>();
  private timer = 0;

  constructor(private readonly workspace: Workspace) {
    workspace.onChange((file) => {
      this.waiting.add(file);
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.flush(), MS_OF_PAUSE);
    });
    // The panel, which writes to the files too, must find the latest text there.
    addEventListener("focusout", () => this.flush());
  }

  fill(fs: Files): void {
    const folder = this.workspace.wholeFolder();
    writeFolder(fs, SHADER_FOLDER, folder);
    this.fs = fs;
    this.written = new Set(folder.keys());
    this.waiting.clear();
  }

  /** The panel has written to this file. */
  takeBack(file: string): void {
    this.workspace.edit(file, this.fs?.readFile(`${SHADER_FOLDER}/${file}`, { encoding: "utf8" }));
    this.waiting.delete(file);
  }

  private flush(): void {
    for (const file of this.waiting) {
      const bytes = this.workspace.bytes(file);
      if (bytes) {
        this.fs?.writeFile(`${SHADER_FOLDER}/${file}`, bytes);
        this.written.add(file);
      } else if (this.written.delete(file)) {
        this.fs?.unlink(`${SHADER_FOLDER}/${file}`);
      }
    }
    this.waiting.clear();
  }
}
