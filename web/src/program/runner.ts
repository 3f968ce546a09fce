// Starts the program on a canvas, and starts it again when it has stopped.
import type { Button, Program, Reloaded, Report, State, Stopped } from "../../program";
import { currentOptions, currentVisit, record } from "../address";
import { hideCover, showCover } from "../ui/cover";
import { element, make } from "../ui/dom";
import { copy, download, offerToCopy } from "../ui/export";
import { clearMessage, reasonOf, showFailure } from "../ui/messages";
import { enableToolbar, showState } from "../ui/toolbar";
import { sweep } from "./bench";
import type { Folder } from "./folders";
import { createProgram } from "./load";
import { openWindow } from "./opening";
import type { ShaderFeed } from "./shader-feed";
import { adviceForAPage, OpenSheets } from "./sheets";

/** A context that is lost again this soon was probably lost to what the page draws. */
const MS_TO_SETTLE = 30_000;

const NO_WEBGL =
  "spriteswarm needs WebGL 2, and this browser does not offer it.\n" +
  "Switch on its hardware acceleration, or try another browser.";

function hasWebGl2(): boolean {
  const gl = make("canvas").getContext("webgl2");
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return gl !== null;
}

export class Runner {
  /** Since the latest start; none before its first frame. */
  state: State | undefined;
  onState: (state: State, before?: State) => void = () => undefined;
  onReloaded: (report: Reloaded) => void = () => undefined;

  private program: Program | undefined;
  private readonly sheets = new OpenSheets();
  private starts = 0;
  private lostAt = -Infinity;

  constructor(
    private readonly wasm: ArrayBuffer,
    private readonly shaders: ShaderFeed,
  ) {}

  /** In the state that the address describes. */
  start(): void {
    this.close();
    clearMessage("result");
    const again = { "Try again": () => this.start() };
    if (!hasWebGl2()) {
      showCover(NO_WEBGL, again);
      return;
    }
    showCover("Starting…");
    this.launch().catch((error: unknown) => this.halt(reasonOf(error)));
  }

  /** The window closes meanwhile, so as not to compete. */
  async bench(): Promise<void> {
    this.close();
    showCover("Starting the benchmark…");
    const table = await sweep(this.wasm).catch(reasonOf);
    showCover(table, {
      Copy: () => void copy(table).catch(showFailure),
      "Back to the picture": () => this.start(),
    });
  }

  startWith(options: string[]): void {
    record(options, {}, true);
    this.start();
  }

  setScene(name: string): void {
    this.program?.ccall("page_set_scene", null, ["string"], [name]);
  }

  setEffect(name: string): void {
    this.program?.ccall("page_set_effect", null, ["string"], [name]);
  }

  setOver(name: string): void {
    this.program?.ccall("page_set_over", null, ["string"], [name]);
  }

  setPass(name: string): void {
    this.program?.ccall("page_set_pass", null, ["string"], [name]);
  }

  resetValues(file: string): void {
    this.program?.ccall("page_reset_values", null, ["string"], [file]);
  }

  windowCommand(): string {
    return this.program?.ccall("page_window_command", "string") ?? "";
  }

  press(name: Button): void {
    this.program?.ccall(name);
  }

  openSheets(files: Folder): Promise<void> {
    clearMessage("failure");
    document.querySelector("canvas")?.focus({ focusVisible: false });
    return this.sheets.open(files, () => {
      if (!this.program) throw new Error("Sheets can be opened only while the picture is running.");
      return this.program;
    });
  }

  private close(): void {
    const { program } = this;
    this.program = this.state = undefined;
    enableToolbar(false);
    if (!program) return;
    program.ccall("page_stop");
    const gl = document.querySelector("canvas")?.getContext("webgl2");
    gl?.getExtension("WEBGL_lose_context")?.loseContext(); // a page may have only a few
  }

  private async launch(): Promise<void> {
    const start = ++this.starts;
    const canvas = make("canvas", { role: "img" });
    const output: string[] = [];
    let lastError = "";
    const program: Program = await createProgram({
      canvas,
      wasmBinary: this.wasm,
      print: (line) => output.push(line),
      printErr: (line) => (lastError = line),
      onReport: (report) => program === this.program && this.receive(program, report),
      onAbort: (reason) => this.halt(`The program crashed: ${reasonOf(reason)}`),
    });
    const { drop, sheets = [], panel } = currentVisit();
    const hasSheets = start === this.starts && (await this.sheets.recall(drop));
    if (start !== this.starts) return;
    document.querySelector("canvas")?.remove();
    element("picture", HTMLElement).prepend(canvas);
    this.shaders.fill(program.FS);
    this.sheets.enter(program);
    const options = currentOptions();
    const remark = openWindow(
      (words) => (program.callMain(words) === 0 ? undefined : lastError),
      options,
      hasSheets ? sheets : [],
    );
    if (output.length) throw new Error(output.join("\n")); // ?help or ?version, with no window
    this.program = program;
    if (panel && !options.includes("--panel")) this.press("page_toggle_panel");
    if (sheets.length && !hasSheets) {
      showFailure(`This browser no longer holds ${sheets.join(", ")}. Drop the files here again.`);
    } else if (remark) {
      showFailure(remark);
    }
    if (document.activeElement === document.body) canvas.focus({ focusVisible: false });
  }

  private halt(reason: string): void {
    this.program = this.state = undefined;
    enableToolbar(false);
    const plainly = (): void => {
      record([], { drop: undefined, sheets: [] }, true);
      this.start();
    };
    showCover(reason, {
      "Start again": () => this.start(),
      ...(currentOptions().length ? { "Start without the options": plainly } : {}),
    });
  }

  private stopped({ contextLost, error }: Stopped): void {
    if (!contextLost) {
      this.halt(error || "The program has stopped.");
      return;
    }
    this.halt(
      "The browser has taken the GPU away twice. " +
        "A shader that never ends can do that, and so can too many sprites.",
    );
    if (performance.now() - this.lostAt > MS_TO_SETTLE) this.start();
    this.lostAt = performance.now();
  }

  private follow(state: State): void {
    const before = this.state;
    this.state = state;
    const { options, sheets, showsPanel: panel } = state;
    const drop = this.sheets.id;
    const isNewPlace = before && (state.scene !== before.scene || drop !== currentVisit().drop);
    if (before && state.scene !== before.scene) clearMessage("result");
    // A reload must not meet the count that was too many.
    if (!state.ramping) record(options, { drop, sheets, panel }, isNewPlace);
    hideCover();
    enableToolbar(true);
    showState(state, before);
    this.onState(state, before);
  }

  private receive({ FS }: Program, report: Report): void {
    switch (report.kind) {
      case "state":
        this.follow(report);
        break;
      case "reloaded":
        this.onReloaded(report);
        break;
      case "saved":
        this.shaders.takeBack(report.file);
        break;
      case "capture":
        download(
          report.path.replace(/.*\//, ""),
          FS.readFile(report.path),
          `image/${report.path.slice(-3)}`,
        );
        FS.unlink(report.path);
        break;
      case "command":
        offerToCopy("With the shaders from Download, this draws the picture:", report.line);
        copy(report.line).catch(() => undefined); // the message has it
        break;
      case "notice":
        if (report.text) clearMessage("result"); // which would lie over it
        if (report.failure) showFailure(adviceForAPage(report.text));
        else if (!report.text) clearMessage("failure");
        else element("spoken", HTMLElement).textContent = report.text;
        break;
      case "stopped":
        this.stopped(report);
    }
  }
}
