// Opens the program's window with an address's options. One that is wrong is left out.
import { SHADER_FOLDER } from "./folders";

/** Runs a command line, and gives the last line of its error, or nothing if it succeeded. */
export type Attempt = (words: string[]) => string | undefined;

const NOT_OURS = /there is no option /; // such as what other sites add to a link
const CAUSES: [RegExp, string][] = [
  [/^--(effect|over): there is no /, "there is no such effect"],
  [/^--clip: there is no /, "there is no such clip"],
  [/^--set .*no shader has /, "no shader has it"],
  [/ does not apply to /, "it does not apply to a page"],
];

function blamedBy(error: string, options: string[]): string | undefined {
  for (const [, name, uniform] of error.matchAll(/(--[a-z-]+)(?:(?<=^--set) (.*?):)?/g)) {
    const start = uniform ? `${name}=${uniform}=` : `${name}=`;
    const blamed = options.find((option) => `${option}=`.startsWith(start));
    if (blamed) return blamed;
  }
  return undefined;
}

function inPlainWords(error: string): string {
  const known = CAUSES.find(([pattern]) => pattern.test(error))?.[1];
  const takes = /it takes [^;]*/.exec(error)?.[0];
  return known ?? takes ?? error.replace(/^--[a-z-]+( \S+)?: /, "").replaceAll("--", "");
}

/** Returns what it has to tell the visitor, if anything. It throws if no option is to blame. */
export function openWindow(attempt: Attempt, given: string[], sheets: string[]): string {
  const isShaders = (option: string): boolean => /^--shaders(=|$)/.test(option);
  const leftOut = given.some(isShaders) ? ["shaders (the editor holds them)"] : [];
  let options = given.filter((option) => !isShaders(option));
  for (;;) {
    const line = attempt([`--shaders=${SHADER_FOLDER}`, ...options, "--", ...sheets]);
    if (line === undefined) break;
    const error = line.replace(/^spriteswarm: /, "");
    const blamed = blamedBy(error, options);
    if (!blamed) throw new Error(error);
    options = options.filter((option) => option !== blamed);
    if (!NOT_OURS.test(error)) leftOut.push(`${blamed.slice(2, 100)} (${inPlainWords(error)})`);
  }
  return leftOut.length ? `Left out of the address: ${leftOut.join("; ")}.` : "";
}
