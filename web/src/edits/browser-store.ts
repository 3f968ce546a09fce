// The visitor's own edits, in localStorage. Each file has a key to itself, and each tab takes up
// what the others write, so that none saves a stale copy over another's work.
import { isStorable, type Store, type Texts } from "./files";

const PREFIX = "spriteswarm/1/shaders/";

function readAll(): Texts {
  const texts: Texts = new Map();
  try {
    for (const [key, text] of Object.entries<string>(localStorage)) {
      const file = key.slice(PREFIX.length);
      if (key.startsWith(PREFIX) && isStorable(file)) texts.set(file, text);
    }
  } catch {
    // Storage is refused, so it holds nothing. The first save says so.
  }
  return texts;
}

export class BrowserStore implements Store {
  edits = readAll();

  save(file: string, text: string | undefined): Promise<void> {
    try {
      if (text === undefined) localStorage.removeItem(PREFIX + file);
      else localStorage.setItem(PREFIX + file, text);
    } catch {
      return Promise.reject(new Error("This browser's storage is full, or closed to this page."));
    }
    if (text === undefined) this.edits.delete(file);
    else this.edits.set(file, text);
    return Promise.resolve();
  }

  watchOtherTabs(changed: (file: string, text: string | undefined) => void): void {
    const compare = (): void => {
      const before = this.edits;
      this.edits = readAll();
      for (const file of new Set([...before.keys(), ...this.edits.keys()])) {
        if (before.get(file) !== this.edits.get(file)) changed(file, this.edits.get(file));
      }
    };
    addEventListener("storage", compare);
    addEventListener("pageshow", compare); // a page that Back brings again has missed the events
  }
}
