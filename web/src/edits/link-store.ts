// The shaders of a link stay in the address, apart from the visitor's own.
import { recordFragment } from "../address";
import type { Store, Texts } from "./files";
import { toFragment } from "./link";

export class LinkStore implements Store {
  private packing: Promise<unknown> = Promise.resolve();

  constructor(readonly edits: Texts) {}

  async save(file: string, text: string | undefined): Promise<void> {
    if (text === undefined) this.edits.delete(file);
    else this.edits.set(file, text);
    const pack = (): Promise<string> => toFragment(this.edits);
    const packed = this.packing.then(pack, pack); // in turn, so that the latest is written last
    this.packing = packed;
    await recordFragment(await packed);
  }
}
