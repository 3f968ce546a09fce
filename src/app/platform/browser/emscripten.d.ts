/** What browser.js and files.js use of the script that Emscripten puts them in. */

declare const LibraryManager: { library: object };
declare function mergeInto(library: object, functions: object): void;

declare const Module: {
  canvas: HTMLCanvasElement;
  onReport?(report: unknown): void;
  onRuntimeInitialized?(): void;
};

declare const GL: {
  createContext(canvas: HTMLCanvasElement, attributes: object): number;
  makeContextCurrent(handle: number): boolean;
};
/** The current context, once there is one. */
declare const GLctx: WebGL2RenderingContext;

declare const FS: {
  analyzePath(path: string): { exists: boolean };
  rename(from: string, to: string): void;
  unlink(path: string): void;
  writeFile(path: string, contents: string | Uint8Array): void;
};

declare const HEAPU8: Uint8Array;
declare const HEAP32: Int32Array;
declare const HEAPF32: Float32Array;
declare const HEAPF64: Float64Array;
declare function UTF8ToString(address: number): string;
declare function stringToUTF8(text: string, address: number, size: number): void;
declare function getWasmTableEntry(index: number): (...values: number[]) => void;
declare function _malloc(size: number): number;
declare function _free(address: number): void;
declare function abort(reason: unknown): never;

/** browser.js's own `$session`, which Emscripten makes a variable of. */
declare const session: {
  input: CanvasInput | null;
  request: number;
  pen: CanvasRenderingContext2D | null;
  glyph: number;
};
