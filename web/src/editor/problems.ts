// The program's errors and warnings, and the list of them under the editor.
import type { Reloaded } from "../../program";
import { SHADER_FOLDER } from "../program/folders";
import { element, make } from "../ui/dom";

export interface Place {
  file: string;
  line: number;
}

export interface Problem {
  severity: "error" | "warning";
  message: string;
  place?: Place;
}

// An unedited copy of an earlier release's file is reported as <built-in>/NAME.
const PLACED = new RegExp(`^(?:${SHADER_FOLDER}/|<built-in>/)?([^:]+):(\\d+): (?:error: )?(.*)$`);
const QUOTED_SOURCE = /^\s*\d+ \|/;

export function problemsIn({ errors, warnings }: Reloaded, files: string[]): Problem[] {
  const read = (severity: Problem["severity"], text: string): Problem => {
    const [, file = "", line, message] = PLACED.exec(text) ?? [];
    if (!files.includes(file)) return { severity, message: text };
    return { severity, message, place: { file, line: Number(line) } };
  };
  const lines = errors.flatMap((error) => error.split("\n"));
  return [
    ...lines.filter((line) => line && !QUOTED_SOURCE.test(line)).map((line) => read("error", line)),
    ...warnings.map((line) => read("warning", line)),
  ];
}

export function listProblems(problems: Problem[], goTo: (place: Place) => void): void {
  const items = problems.map(({ severity, message, place }) => {
    const link =
      place && make("button", { onclick: () => goTo(place) }, `${place.file}:${place.line}`);
    return make("li", { className: severity }, link ?? "", `${severity}: ${message}`);
  });
  const verdict = problems.some(({ severity }) => severity === "error")
    ? make("li", {}, "The picture goes on without this mistake.")
    : make("li", { className: "good" }, "Compiled. The picture follows as you type.");
  element("problems", HTMLElement).replaceChildren(...items, verdict);
}
