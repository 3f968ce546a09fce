/**
 * The spriteswarm program, as Emscripten builds it: spriteswarm.js, a classic script that defines
 * the global `createSpriteswarm`, and spriteswarm.wasm. src/app/window/browser/ is the
 * other side of this interface.
 *
 *     const program = await createSpriteswarm({ canvas, print, printErr, onReport });
 *     program.callMain(["init", "/shaders"]);           // the built-in shader files
 *     program.callMain(["--shaders", "/shaders"]);      // returns, and goes on drawing
 *     program.FS.writeFile("/shaders/sprite.frag", text); // a "reloaded" report follows
 *
 * The canvas needs a size from CSS that does not depend on its width and height attributes, which
 * the program sets, and no border or padding. The program makes it focusable, takes keys only while
 * it has the focus, and handles the mouse, the wheel and touch. Dropped files and fullscreen are
 * left to the page.
 */

export interface Settings {
  /** `render` needs one too, but it need not be in the document. */
  canvas: HTMLCanvasElement;
  /** A line of standard output, and of standard error. Without these they go to the console. */
  print(line: string): void;
  printErr(line: string): void;
  /** Called between frames, never from inside a call to the program, so it may call the program. */
  onReport?(report: Report): void;
  /** spriteswarm.wasm, if the page has fetched it itself, to show progress. */
  wasmBinary?: ArrayBuffer;
  /** The program crashed, and takes no more calls. */
  onAbort?(reason: unknown): void;
}

export type CreateProgram = (settings: Settings) => Promise<Program>;

export interface Program {
  /**
   * Runs a command line, given without the program's name, and returns its exit status: 2 for
   * wrong usage and 1 for any other failure, with the reason on standard error. Commands may follow
   * one another until one opens the window. That returns 0 at once and draws until "stopped".
   * The window ignores --size and --no-vsync.
   */
  callMain(args: string[]): number;

  /** In memory. The working folder begins as "/". */
  FS: Files;

  /*
   * What the keys and the panel can do. While there is no window, they do nothing. What cannot be
   * done becomes a "notice" that is a failure.
   */

  /** "" is no effect. A file that was just written is an effect once "reloaded" has come. */
  ccall(
    name: "page_set_effect" | "page_set_over" | "page_set_pass" | "page_set_scene",
    returns: null,
    types: ["string"],
    args: [name: string],
  ): void;
  /** Gives the uniforms that a shader file declares their defaults. */
  ccall(name: "page_reset_values", returns: null, types: ["string"], args: [file: string]): void;
  /** The line that opens a desktop's window in this state, with the downloaded shaders. */
  ccall(name: "page_window_command", returns: "string"): string;
  /** Takes a JSON array of paths, as if they were dropped together. Returns whether they opened. */
  ccall(
    name: "page_open_sheets",
    returns: "boolean",
    types: ["string"],
    args: [paths: string],
  ): boolean;
  /** "page_stop" closes the window, and removes its listeners. The files stay. */
  ccall(name: Button | "page_stop"): void;
}

export type Button =
  | `page_toggle_${"ramp" | "panel" | "keys" | "gif"}`
  | "page_show_all"
  | "page_screenshot";

/** Each throws if it fails. */
export interface Files {
  readFile(path: string): Uint8Array;
  readFile(path: string, options: { encoding: "utf8" }): string;
  writeFile(path: string, contents: string | Uint8Array): void;
  /** With "." and "..". */
  readdir(path: string): string[];
  mkdirTree(path: string): void;
  chdir(path: string): void;
  unlink(path: string): void;
  stat(path: string): { mode: number; size: number };
  isDir(mode: number): boolean;
}

export type Report = State | Reloaded | Saved | Capture | Command | Notice | Stopped;

/** After the first frame, and after any frame that changes it: a few times a second. */
export interface State {
  kind: "state";
  /** The words and the sheets that would open a window in this state, but for --shaders. */
  options: string[];
  sheets: string[];
  /** The shader files that have a uniform whose value was set. */
  tweakedFiles: string[];
  scene: string;
  scenes: string[];
  /** What the scene shows, in a sentence. */
  about: string;
  /** As --count gives it, and how many sprites the scene then has. */
  count: number;
  sprites: number;
  /** For the scene, without the panel's. */
  drawCalls: number;
  fps: number;
  paused: boolean;
  showsPanel: boolean;
  /** As --effect, --over and --pass give them; "" for none. */
  effect: string;
  over: string;
  pass: string;
  effects: string[];
  passes: string[];
  /** The file that shapes the picture most, within the shader folder: "effects/water.glsl". */
  shaderFile: string;
  /** The GPU, as the browser names it. */
  renderer: string;
  recording: boolean;
  ramping: boolean;
  /** "120,000 sprites held 60 fps in the …", or "" while there is no result. */
  rampResult: string;
}

/** As the window opens, and after each reload of the shaders. */
export interface Reloaded {
  kind: "reloaded";
  /** False if the main shaders failed, so that the last good ones go on drawing. */
  loaded: boolean;
  /**
   * One for the main shaders or for each broken effect. Those that have a place begin
   * "/shaders/effects/water.glsl:12: ", and quote that line on a second one.
   */
  errors: string[];
  warnings: string[];
  effects: string[];
  passes: string[];
}

/** The panel wrote a uniform's value into a shader file. "reloaded" follows. */
export interface Saved {
  kind: "saved";
  /** Within the shader folder. */
  file: string;
}

/** A PNG or GIF file, for the page to offer as a download and then remove. */
export interface Capture {
  kind: "capture";
  path: string;
}

/** The `render` line that draws the picture, for the clipboard. */
export interface Command {
  kind: "command";
  line: string;
}

/** A message that the picture shows for a while. With no text, the last failure is past. */
export interface Notice {
  kind: "notice";
  text: string;
  failure: boolean;
}

/** The window has closed. After a lost context, start a new program on a new canvas. */
export interface Stopped {
  kind: "stopped";
  contextLost: boolean;
  /** "" after page_stop. */
  error: string;
}
