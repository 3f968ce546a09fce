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
    this.list.addEventListener("change", () => this.open(this.list.value));
    onClick("try-effect", () => runner.setEffect(effectIn(this.file) ?? ""));
    runner.onState = (state, before) => this.follow(state, before);
    runner.onReloaded = (report) => this.reloaded(report);
    element("show-editor", HTMLButtonElement).disabled = false;
    onClick("show-editor", () => showEditor(element("editor", HTMLElement).hidden !== false));
  }

  get file(): string {
    return this.code.file;
  }

  startEffect(name: string): void {
    this.workspace.edit(fileOf(name), newEffect(name));
    this.tryEffect(name);
    this.code.goTo(1);
  }

  /** For a file that has just been written. */
  tryEffect(name: string): void {
    this.awaitedEffect = name;
    this.open(fileOf(name));
  }

  private open(file: string): void {
    this.code.show(file);
    this.listFiles();
  }

  private updateButtons(): void {
    const { effects = [], effect = "", over = "", tweakedFiles = [] } = this.runner.state ?? {};
    const name = effectIn(this.file) ?? "";
    const onShow = [...`${effect}+${over}`.split("+"), this.awaitedEffect];
    const isOnShow = onShow.includes(name) || this.file === this.runner.state?.shaderFile;
    element("not-on-show", HTMLElement).hidden = isOnShow || !effects.includes(name);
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
      group("The main shaders", names.filter((file) => !effectIn(file))),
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
    const exists = (name: string): boolean =>
      !name || report.effects.includes(name) || this.workspace.text(fileOf(name)) !== undefined;
    const remaining = (stack: string): string => stack.split("+").filter(exists).join("+");
    const { effect = "", over = "" } = this.runner.state ?? {};
    if (remaining(over) !== over) this.runner.setOver(remaining(over));
    if (this.awaitedEffect && report.effects.includes(this.awaitedEffect)) {
      this.runner.setEffect(this.awaitedEffect);
      this.awaitedEffect = undefined;
    } else if (remaining(effect) !== effect) {
      this.runner.setEffect(remaining(effect));
    }
  }
}
