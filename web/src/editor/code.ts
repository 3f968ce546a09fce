// CodeMirror, showing one file of the workspace at a time.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, type ChangeSpec, EditorState, type Line } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";

import type { Workspace } from "../edits/workspace";
import { glsl } from "./glsl";
import type { Problem } from "./problems";
import { theme } from "./theme";

const fromWorkspace = Annotation.define<true>();

const SETUP = [
  lineNumbers(),
  lintGutter(),
  EditorView.lineWrapping,
  history(),
  highlightActiveLine(),
  bracketMatching(),
  indentOnInput(),
  indentUnit.of("    "),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
  EditorView.contentAttributes.of({ "aria-label": "Shader source. Escape, then Tab, leaves it." }),
  glsl,
  theme,
];

/** Only the part that differs, so that the cursor and the scrolling stay where they are. */
function difference(old: string, text: string): ChangeSpec {
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  let tail = 0;
  while (from < shorter && old[from] === text[from]) from++;
  while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

export class Code {
  file = "";
  private readonly view: EditorView;
  /** Each file keeps its own cursor and history. */
  private readonly states = new Map<string, EditorState>();
  private problems: Problem[] = [];

  constructor(
    parent: HTMLElement,
    private readonly workspace: Workspace,
  ) {
    this.view = new EditorView({ parent });
    // Someone who tabs in is only passing through, until they press another key or click.
    addEventListener("keydown", ({ key }) => {
      if (key === "Tab" && !this.hasFocus) this.view.setTabFocusMode(Number.MAX_SAFE_INTEGER);
    });
    parent.addEventListener("pointerdown", () => this.view.setTabFocusMode(false));
    workspace.onChange((file) => {
      if (file === this.file) this.catchUp();
    });
  }

  get hasFocus(): boolean {
    return this.view.hasFocus;
  }

  show(file: string): void {
    this.states.set(this.file, this.view.state);
    this.file = file;
    this.view.setState(this.states.get(file) ?? this.newState(file));
    this.catchUp();
    this.mark(this.problems);
  }

  goTo(line: number): void {
    this.view.dispatch({ selection: { anchor: this.line(line).from }, scrollIntoView: true });
    this.view.focus();
  }

  mark(problems: Problem[]): void {
    this.problems = problems;
    const diagnostics = problems.flatMap(({ severity, message, place }) => {
      if (place?.file !== this.file) return [];
      const { from, to, text } = this.line(place.line);
      return { severity, message, from: from + Math.max(text.search(/\S/), 0), to };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  private line(number: number): Line {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }

  private newState(file: string): EditorState {
    const saver = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromWorkspace))) {
        this.workspace.edit(file, state.doc.toString());
      }
    });
    return EditorState.create({ doc: this.workspace.text(file), extensions: [SETUP, saver] });
  }

  /** Takes up a change by the panel, a reset or another tab, as a step that can be undone. */
  private catchUp(): void {
    const { state } = this.view;
    const old = state.doc.toString();
    const text = state.toText(this.workspace.text(this.file) ?? "").toString();
    if (text === old) return;
    const annotations = [fromWorkspace.of(true), isolateHistory.of("full")];
    this.view.dispatch({ changes: difference(old, text), annotations });
  }
}
