// The editor's pane: which file is open, and how that goes with the effect on show.
import type { Reloaded, State } from "../../program";
import { effectIn, fileOf, fileOfPass, folderOf, passIn } from "../edits/files";
import type { Workspace } from "../edits/workspace";
import type { Runner } from "../program/runner";
import { element, make, onClick, setPressed } from "../ui/dom";
import { Code } from "./code";
import { listProblems, problemsIn } from "./problems";

const FIRST_FILE = "sprite.frag";

export function showEditor(shown: boolean): void {
  element("editor", HTMLElement).hidden = !shown;
  setPressed("show-editor", shown);
}

function filesOf({ effects, passes }: Pick<State, "effects" | "passes">): string[] {
  return [...effects.map(fileOf), ...passes.map(fileOfPass)];
}

export class Pane {
  private readonly code: Code;
  private readonly list = element("file", HTMLSelectElement);
  /** The file of an effect or a pass, to be put on show once it has compiled. */
  private awaited: string | undefined;
  /** The first that has an error. A start opens on it, since it is what wants mending. */
  private brokenFile: string | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly runner: Runner,
  ) {
    this.code = new Code(element("code", HTMLElement), workspace);
    this.open(FIRST_FILE);
    workspace.onChange(() => {
      if (workspace.text(this.file) === undefined) this.open(FIRST_FILE);
      else this.listFiles();
    });
    this.list.addEventListener("change", () => this.open(this.list.value));
    onClick("try-effect", () => this.putOnShow(this.file));
    runner.onState = (state, before) => this.follow(state, before);
    runner.onReloaded = (report) => this.reloaded(report);
    element("show-editor", HTMLButtonElement).disabled = false;
    onClick("show-editor", () => showEditor(element("editor", HTMLElement).hidden !== false));
  }

  get file(): string {
    return this.code.file;
  }

  start(file: string, text: string): void {
    this.workspace.edit(file, text);
    this.tryFile(file);
    this.code.goTo(1);
  }

  /** For one that has just been written. */
  tryFile(file: string): void {
    this.awaited = file;
    this.open(file);
  }

  private putOnShow(file: string): void {
    const pass = passIn(file);
    if (pass) this.runner.setPass(pass);
    else this.runner.setEffect(effectIn(file) ?? "");
  }

  private open(file: string): void {
    this.code.show(file);
    this.listFiles();
  }

  private updateButtons(): void {
    const { state } = this.runner;
    const { effect = "", over = "", pass = "", tweakedFiles = [] } = state ?? {};
    const names = { effects: `${effect}+${over}`.split("+"), passes: pass.split("+") };
    const onShow = [...filesOf(names), this.awaited, state?.shaderFile];
    const canTry = state && filesOf(state).includes(this.file) && !onShow.includes(this.file);
    element("not-on-show", HTMLElement).hidden = !canTry;
    const changes = this.workspace.edits.size + tweakedFiles.length;
    element("reset", HTMLButtonElement).disabled = !changes;
  }

  private listFiles(): void {
    const { edits } = this.workspace;
    const option = (file: string): HTMLOptionElement => {
      const label = file.replace(/.*\//, "") + (edits.has(file) ? " (edited)" : "");
      return new Option(label, file, false, file === this.file);
    };
    const group = (label: string, files: string[]): HTMLElement =>
      make("optgroup", { label }, ...files.map(option));
    const names = this.workspace.names();
    this.list.replaceChildren(
      group("Effects", names.filter(effectIn)),
      group("Passes", names.filter(passIn)),
      group("The main shaders", names.filter((file) => !folderOf(file))),
    );
    this.updateButtons();
  }

  private follow({ shaderFile }: State, before?: State): void {
    const file = before ? shaderFile : (this.brokenFile ?? shaderFile);
    const isNew = shaderFile !== before?.shaderFile && file !== this.file;
    if (isNew && !this.code.hasFocus && this.workspace.text(file) !== undefined) this.open(file);
    this.updateButtons();
  }

  private reloaded(report: Reloaded): void {
    const problems = problemsIn(report, this.workspace.names());
    this.brokenFile = problems.find(({ severity }) => severity === "error")?.place?.file;
    this.code.mark(problems);
    listProblems(problems, ({ file, line }) => {
      if (this.workspace.text(file) === undefined) return;
      this.open(file);
      this.code.goTo(line);
    });
    if (!report.loaded) return;
    // An effect that was deleted leaves the sprites. One that is only broken may yet be mended.
    const loaded = filesOf(report);
    const exists = (file: string): boolean =>
      loaded.includes(file) || this.workspace.text(file) !== undefined;
    const remaining = (stack: string, toFile = fileOf): string =>
      stack.split("+").filter((name) => exists(toFile(name))).join("+");
    const { effect = "", over = "", pass = "" } = this.runner.state ?? {};
    if (remaining(over) !== over) this.runner.setOver(remaining(over));
    if (remaining(effect) !== effect) this.runner.setEffect(remaining(effect));
    if (remaining(pass, fileOfPass) !== pass) this.runner.setPass(remaining(pass, fileOfPass));
    if (this.awaited && loaded.includes(this.awaited)) {
      this.putOnShow(this.awaited);
      this.awaited = undefined;
    }
  }
}
