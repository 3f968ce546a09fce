// The shader files as the visitor sees them: the built-in ones, under the edits.
import { clearMessage, reasonOf, showMessage } from "../ui/messages";
import { isShaderName, type Store, type Texts, toBytes, toText } from "./files";

export class Workspace {
  readonly edits: Texts;
  private readonly listeners: ((file: string) => void)[] = [];
  /** The latest save of each file that the store does not hold yet. */
  private readonly unsaved = new Map<string, Promise<void>>();

  /** @param builtIn What `init` writes, images too. */
  constructor(
    private readonly builtIn: Map<string, Uint8Array>,
    private readonly store: Store,
  ) {
    this.edits = new Map(store.edits);
    addEventListener("beforeunload", (event) => {
      if (this.unsaved.size) event.preventDefault();
    });
  }

  names(): string[] {
    return [...new Set([...this.builtIn.keys(), ...this.edits.keys()])].filter(isShaderName).sort();
  }

  original(file: string): string | undefined {
    const bytes = this.builtIn.get(file);
    return bytes && toText(file, bytes);
  }

  text(file: string): string | undefined {
    return this.edits.get(file) ?? this.original(file);
  }

  bytes(file: string): Uint8Array | undefined {
    const text = this.edits.get(file);
    return text === undefined ? this.builtIn.get(file) : toBytes(file, text);
  }

  wholeFolder(): Map<string, Uint8Array> {
    const folder = new Map(this.builtIn);
    for (const [file, text] of this.edits) folder.set(file, toBytes(file, text));
    return folder;
  }

  onChange(listener: (file: string) => void): void {
    this.listeners.push(listener);
  }

  /** `undefined` resets a built-in file, and removes any other. */
  edit(file: string, text: string | undefined): void {
    this.takeStored(file, text === this.original(file) ? undefined : text);
    for (const each of new Set([file, ...this.unsaved.keys()])) void this.save(each);
  }

  /** For a change that the store has already. */
  takeStored(file: string, text: string | undefined): void {
    if (text === undefined) this.edits.delete(file);
    else this.edits.set(file, text);
    for (const listener of this.listeners) listener(file);
  }

  private async save(file: string): Promise<void> {
    const saving = this.store.save(file, this.edits.get(file));
    this.unsaved.set(file, saving);
    try {
      await saving;
      if (this.unsaved.get(file) === saving) this.unsaved.delete(file);
      if (!this.unsaved.size) clearMessage("unsaved");
    } catch (error) {
      showMessage("unsaved", `${reasonOf(error)} Download your edits, or they will be lost.`);
    }
  }
}
