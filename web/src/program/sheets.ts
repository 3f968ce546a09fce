// The sheets on show, which outlast the program that shows them.
import type { Program } from "../../program";
import { showMessage } from "../ui/messages";
import { type Folder, removeFiles, writeFolder } from "./folders";
import { storedDrop, storeDrop } from "./sheet-store";

interface Drop {
  id: number;
  files: Folder;
}

/** Each has a folder to itself, so one that fails leaves those on show whole. */
function folderOf(drop: Drop | undefined): string {
  return drop ? `/sheets/${drop.id}` : "/";
}

/** A page cannot look in the visitor's folder for the files that a descriptor names. */
export function adviceForAPage(error: string): string {
  return error.replace(/put it in the same folder$/, "choose or drop the two together");
}

export class OpenSheets {
  private shown: Drop | undefined;

  get id(): number | undefined {
    return this.shown?.id;
  }

  open(program: Program, files: Folder): void {
    const tried = { id: Math.max(Date.now(), (this.id ?? 0) + 1), files };
    this.enter(program, tried);
    const paths = JSON.stringify([...new Set([...files.keys()].map((name) => name.split("/")[0]))]);
    const opened = program.ccall("page_open_sheets", "boolean", ["string"], [paths]);
    const unused = opened ? this.shown : tried;
    if (opened) this.shown = tried;
    program.FS.chdir(folderOf(this.shown));
    if (unused) removeFiles(program.FS, folderOf(unused), unused.files);
    if (!opened) return;
    storeDrop(tried.id, files).catch(() =>
      showMessage("result", "This browser cannot store these sheets, so a reload will close them."),
    );
  }

  /** Finds an earlier drop, for a new program. Returns whether it could. */
  async recall(id: number | undefined): Promise<boolean> {
    const files = id === this.id ? this.shown?.files : id && (await storedDrop(id));
    this.shown = id && files ? { id, files } : undefined;
    return this.shown !== undefined;
  }

  /** Makes the drop's folder the working one, so that messages name files as the visitor does. */
  enter({ FS }: Program, drop = this.shown): void {
    if (drop) writeFolder(FS, folderOf(drop), drop.files);
    FS.chdir(folderOf(drop));
  }
}
