// Brings shaders from a link or a dropped folder among the visitor's own, and loses none unasked.
import { ask } from "../ui/dialog";
import { fileOf, fileOfPass, folderOf, isImageName, isShaderName, type Texts } from "./files";

export interface Arrival {
  edits: Texts;
  /** The state that goes with them, which names their effects and uniforms. */
  options: string[];
}

function replaceWord(text: string, old: string, word: string): string {
  const pattern = old.replace(/[.]/g, "\\.");
  return text.replace(new RegExp(`(?<![\\w.-])${pattern}(?![\\w-])`, "g"), word);
}

function uniformsIn(text: string): string[] {
  const code = text.replace(/\/\/.*|\/\*[^]*?\*\//g, "");
  return [...code.matchAll(/\buniform\s+(?:\w+p\s+)?\w+(?:\s*\[\w*\])?\s+([^;]*);/g)]
    .flatMap(([, names]) => flatten(names).split(","))
    .flatMap((declarator) => /\w+/.exec(declarator) ?? []);
}

/** Without its brackets, whose commas part no names. */
function flatten(text: string): string {
  const flatter = text.replace(/\([^()]*\)/g, "");
  return flatter === text ? text : flatten(flatter);
}

/** Renames an effect, a pass or an image. Uniforms are shared by all files, so they go too. */
function rename(arrival: Arrival, file: string, isTaken: (file: string) => boolean): void {
  const [, folder, stem, suffix] = /^(effects\/|passes\/|)(.*)(\.\w+)$/.exec(file) ?? [];
  const isFree = (name: string): boolean => !isTaken(name) && !arrival.edits.has(name);
  let number = 2;
  while (!isFree(`${folder}${stem}${number}${suffix}`)) number++;
  const fresh = `${stem}${number}`;
  const text = arrival.edits.get(file) ?? "";
  arrival.edits.delete(file);
  arrival.edits.set(folder + fresh + suffix, text);

  const uniforms = new Map<string, string>();
  for (const name of isShaderName(file) ? uniformsIn(text) : []) {
    const own = name.startsWith(`${stem}_`);
    uniforms.set(name, own ? fresh + name.slice(stem.length) : `${name}_${number}`);
  }
  for (const [each, source] of arrival.edits) {
    if (!isShaderName(each)) continue;
    const code = source.replace(/(?<![\w.])\w+/g, (word) => uniforms.get(word) ?? word);
    arrival.edits.set(each, replaceWord(code, stem + suffix, fresh + suffix));
  }
  arrival.options = arrival.options.map((option) => {
    const named = option.startsWith("--pass=") ? fileOfPass(stem) : fileOf(stem);
    if (/^--(effect|over|pass)=/.test(option) && file === named) {
      return replaceWord(option.replace("=", " "), stem, fresh).replace(" ", "=");
    }
    return option.replace(/(?<=^--set=)\w+/, (name) => uniforms.get(name) ?? name);
  });
}

/** What to store, and the state to show it in; or nothing, if the visitor cancels. */
export async function merge(
  theirs: Arrival,
  own: Texts,
  isTaken: (file: string) => boolean,
): Promise<Arrival | undefined> {
  const arrival = { edits: new Map(theirs.edits), options: theirs.options };
  const clashes = [...arrival.edits].flatMap(([file, text]) =>
    (own.get(file) ?? text) === text ? [] : file,
  );
  if (!clashes.length) return arrival;
  const single = clashes.filter((file) => !folderOf(file) && !isImageName(file));
  const keep = single.length ? "Keep mine" : "Keep both";
  const text =
    `You have your own ${clashes.join(", ")}. ` +
    (single.length ? `There can be only one ${single.join(" and one ")}. ` : "") +
    (single.length < clashes.length ? `“${keep}” gives the new effects other names.` : "");
  const choice = await ask({ title: "Two of a name", text, choices: [keep, "Replace"] });
  if (choice !== keep) return choice ? arrival : undefined;
  for (const file of clashes) {
    if (single.includes(file)) arrival.edits.delete(file);
    else rename(arrival, file, isTaken);
  }
  return arrival;
}
