// The editor's pane: which file is open, and how that goes with the effect on show.
import type { Reloaded, State } from "../../program";
import { effectIn, fileOf } from "../edits/files";
import type { Workspace } from "../edits/workspace";
import type { Runner } from "../program/runner";
import { element, make, onClick, setPressed } from "../ui/dom";
import { Code } from "./code";
import { listProblems, problemsIn } from "./problems";
import { newEffect } from "./template";

const FIRST_FILE = "sprite.frag";

export function showEditor(shown: boolean): void {
  element("editor", HTMLElement).hidden = !shown;
  setPressed("show-editor", shown);
}

export class Pane {
  private readonly code: Code;
  private readonly list = element("file", HTMLSelectElement);
  /** To be put on the sprites once it has compiled. */
  private awaitedEffect: string | undefined;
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
    this.list.addEventListener("change", () => this.choose(this.list.value));
    runner.onState = (state, before) => this.follow(state, before);
    runner.onReloaded = (report) => this.reloaded(report);
    element("show-editor", HTMLButtonElement).disabled = false;
    onClick("show-editor", () => showEditor(element("editor", HTMLElement).hidden !== false));
  }

  get file(): string {
    return this.code.file;
  }

  startEffect(name: string): void {
    this.awaitedEffect = name;
    this.workspace.edit(fileOf(name), newEffect(name));
    this.open(fileOf(name));
    this.code.goTo(1);
  }

  private open(file: string): void {
    this.code.show(file);
    this.listFiles();
  }

  /** An edit to an effect that no sprite has would show nothing, so the sprites are given it. */
  private choose(file: string): void {
    this.open(file);
    const name = effectIn(file) ?? "";
    const { effects = [], effect = "", over = "" } = this.runner.state ?? {};
    const isOnShow = `${effect}+${over}`.split("+").includes(name);
    if (effects.includes(name) && !isOnShow) this.runner.setEffect(name);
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
      group("The main shaders", names.filter((file) => !effectIn(file))),
    );
    element("reset", HTMLButtonElement).disabled = !edits.size;
  }

  private follow({ shaderFile }: State, before?: State): void {
    const file = before ? shaderFile : (this.brokenFile ?? shaderFile);
    const isNew = shaderFile !== before?.shaderFile && file !== this.file;
    if (isNew && !this.code.hasFocus && this.workspace.text(file) !== undefined) this.open(file);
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
    const worn = this.runner.state?.effect.split("+") ?? [];
    const remaining = worn.filter((name) => !name || report.effects.includes(name));
    if (this.awaitedEffect && report.effects.includes(this.awaitedEffect)) {
      this.runner.setEffect(this.awaitedEffect);
      this.awaitedEffect = undefined;
    } else if (remaining.length < worn.length) {
      this.runner.setEffect(remaining.join("+"));
    }
  }
}
