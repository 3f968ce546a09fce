// The sheets on show, which outlast the program that shows them.
import type { Program } from "../../program";
import { showMessage } from "../ui/messages";
import { type Folder, removeFiles, writeFolder } from "./folders";
import { forgetDrop, forgetOldDrops, storedDrop, storeDrop } from "./sheet-store";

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
  private latestId = 0;

  get id(): number | undefined {
    return this.shown?.id;
  }

  /** Stores the files first, so that a reload finds whatever has been seen. */
  async open(files: Folder, running: () => Program): Promise<void> {
    this.latestId = Math.max(Date.now(), this.latestId + 1);
    const tried = { id: this.latestId, files };
    const isStored = await storeDrop(tried.id, files).then(
      () => true,
      () => false,
    );
    try {
      this.show(running(), tried);
    } finally {
      if (isStored) await (this.shown === tried ? forgetOldDrops(tried.id) : forgetDrop(tried.id));
    }
    if (!isStored && this.shown === tried) {
      showMessage("result", "This browser cannot store these sheets, so a reload will close them.");
    }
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

  private show(program: Program, tried: Drop): void {
    this.enter(program, tried);
    const paths = new Set([...tried.files.keys()].map((name) => name.split("/")[0]));
    const json = JSON.stringify([...paths]);
    const opened = program.ccall("page_open_sheets", "boolean", ["string"], [json]);
    const unused = opened ? this.shown : tried;
    if (opened) this.shown = tried;
    program.FS.chdir(folderOf(this.shown));
    if (unused) removeFiles(program.FS, folderOf(unused), unused.files);
  }
}
