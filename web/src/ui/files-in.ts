// Reads the files that are dropped on the page or chosen in a dialog.
import type { Folder } from "../program/folders";
import { element, onClick } from "./dom";
import { showFailure } from "./messages";

// They are all read into memory, so a whole disk that is dropped by mistake must not be.
const MOST_MIB = 256;
const MOST_FILES = 20_000;

type Drag = "dragover" | "dragleave" | "drop";
type Found = [path: string, file: File];

async function* walk(entries: FileSystemEntry[], within = ""): AsyncGenerator<Found> {
  for (const entry of entries) {
    const path = within + entry.name;
    if (entry.isFile) {
      yield [path, await new Promise((...then) => (entry as FileSystemFileEntry).file(...then))];
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
      const some = await new Promise<FileSystemEntry[]>((...then) => reader.readEntries(...then));
      if (!some.length) break;
      yield* walk(some, `${path}/`);
    }
  }
}

async function* dropped(items: DataTransferItemList): AsyncGenerator<Found> {
  // The list is emptied when the event ends. An image dragged from another page has no entry.
  const taken = Array.from(items, (item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  for (const [entry, file] of taken) {
    if (entry?.isDirectory) yield* walk([entry]);
    else if (file) yield [file.name, file];
  }
}

async function readAll(found: AsyncIterable<Found> | Found[]): Promise<Folder> {
  const folder: Folder = new Map();
  let bytes = 0;
  for await (const [path, file] of found) {
    bytes += file.size;
    if (bytes > MOST_MIB * 2 ** 20 || folder.size === MOST_FILES) {
      const files = MOST_FILES.toLocaleString("en");
      throw new Error(`The page opens at most ${MOST_MIB} MiB, in ${files} files, at once.`);
    }
    if (folder.has(path)) throw new Error(`Two of the files are named ${path}: rename one.`);
    folder.set(path, new Uint8Array(await file.arrayBuffer()));
  }
  if (!folder.size) throw new Error("There are no files in that.");
  return folder;
}

/** It listens on the way down, so that the editor never takes a dropped image for text. */
function onDragOfFiles(type: Drag, then?: (data: DataTransfer, at: Node) => void): void {
  const listener = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dragging", type === "dragover");
    then?.(event.dataTransfer, event.target as Node);
  };
  addEventListener(type, listener, { capture: true });
}

export function onFiles(open: (files: Folder, isOnEditor: boolean) => Promise<void>): void {
  const take = (found: AsyncIterable<Found> | Found[], isOnEditor = false): void => {
    readAll(found)
      .then((files) => open(files, isOnEditor))
      .catch(showFailure);
  };
  const editor = element("editor", HTMLElement);
  onDragOfFiles("dragover");
  onDragOfFiles("dragleave");
  onDragOfFiles("drop", (data, at) => take(dropped(data.items), editor.contains(at)));
  const choosers = { "choose-sheets": "sheet-files", "choose-folder": "sheet-folder" };
  for (const [button, id] of Object.entries(choosers)) {
    const input = element(id, HTMLInputElement);
    onClick(button, () => input.click());
    input.addEventListener("change", () => {
      take(Array.from(input.files ?? [], (file) => [file.webkitRelativePath || file.name, file]));
      input.value = ""; // so that the same files can be chosen again
    });
  }
}
