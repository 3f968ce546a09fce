// The buttons above the editor.
import { currentOptions, leaveLink, toQuery } from "../address";
import { FOLDER_NAME, pack } from "../edits/archive";
import { BrowserStore } from "../edits/browser-store";
import { fileOf, fileOfPass, isImageName, type Texts } from "../edits/files";
import { toFragment } from "../edits/link";
import { merge } from "../edits/merge";
import type { Workspace } from "../edits/workspace";
import type { Runner } from "../program/runner";
import { ask, makeField } from "../ui/dialog";
import { onClick } from "../ui/dom";
import { copy, download, offerToCopy } from "../ui/export";
import { showFailure, showMessage } from "../ui/messages";
import type { Pane } from "./pane";
import { newEffect, newPass } from "./template";

/** The name begins the effect's uniforms too, so it must suit GLSL. "" if it will do. */
function objectionTo(name: string, workspace: Workspace): string {
  if (!/^[a-z](_?[a-z\d])*$/.test(name)) {
    return "Begin with a letter, and use small letters, digits and single underscores.";
  }
  const isReserved = /^(none|scroll|sheet)$|^(gl|sw|webgl)(_|$)/.test(name);
  const files = [fileOf(name), fileOfPass(name)];
  const isUsed = files.some((file) => workspace.text(file) !== undefined);
  return isReserved || isUsed ? "That name is taken." : "";
}

async function addEffect(workspace: Workspace, pane: Pane): Promise<void> {
  let value = "mine";
  for (let number = 2; objectionTo(value, workspace); number++) value = `mine${number}`;
  const field = makeField("Name", { value, maxLength: 40 });
  field.oninput = () => field.setCustomValidity(objectionTo(field.value, workspace));
  const text = "Give it a name. An effect works on each sprite, and a pass on the whole picture.";
  const choices = ["Create", "Create a pass"];
  const choice = await ask({ title: "New effect", text, field, choices });
  if (choice === choices[0]) pane.start(fileOf(field.value), newEffect(field.value));
  if (choice === choices[1]) pane.start(fileOfPass(field.value), newPass(field.value));
}

async function reset(workspace: Workspace, runner: Runner, open: string): Promise<void> {
  const changed = [...new Set([...workspace.edits.keys(), ...(runner.state?.tweakedFiles ?? [])])];
  const choices = new Map<string, string[]>();
  if (changed.includes(open)) {
    choices.set(`${workspace.original(open) === undefined ? "Delete" : "Reset"} this file`, [open]);
  }
  if (changed.some(isImageName)) choices.set("Delete the images", changed.filter(isImageName));
  if (changed.some((file) => file !== open)) choices.set("Reset all", changed);
  const text =
    `You have changed ${changed.join(", ")}. A reset gives a built-in file its own text and ` +
    "values again, and deletes an effect of yours.";
  const choice = await ask({ title: "Throw changes away?", text, choices: [...choices.keys()] });
  for (const file of choices.get(choice) ?? []) {
    runner.resetValues(file);
    workspace.edit(file, undefined);
  }
}

function downloadFolder(workspace: Workspace, runner: Runner): void {
  const command = runner.windowCommand() || `spriteswarm --shaders=${FOLDER_NAME}`;
  const zip = pack(workspace.wholeFolder(), command, currentOptions());
  download(`${FOLDER_NAME}.zip`, zip, "application/zip");
  offerToCopy("Unpack the download, and run:", command);
}

/** Images go too, if they fit. */
async function fragmentFor(edits: Texts): Promise<[fragment: string, remark: string]> {
  try {
    return [await toFragment(edits), ""];
  } catch {
    const shaders = new Map([...edits].filter(([file]) => !isImageName(file)));
    return [await toFragment(shaders), " Your images are too big for it: Download holds them."];
  }
}

async function share({ edits }: Workspace): Promise<void> {
  const [fragment, remark] = await fragmentFor(edits);
  const link = location.origin + location.pathname + toQuery(currentOptions()) + fragment;
  const field = makeField("Link", { value: link, readOnly: true });
  const text = `This link holds all that you see and have edited, but no sheets.${remark}`;
  await ask({ title: "Share", text, field, choices: ["Copy"], act: () => copy(link) });
}

/** Makes a link's shaders the visitor's own. */
async function keepLink(workspace: Workspace): Promise<void> {
  const own = new BrowserStore();
  const isTaken = (file: string): boolean => own.edits.has(file) || !!workspace.original(file);
  const theirs = { edits: workspace.edits, options: currentOptions() };
  const merged = await merge(theirs, own.edits, isTaken);
  if (!merged) return;
  for (const [file, edit] of merged.edits) await own.save(file, edit);
  leaveLink(merged.options);
}

function onSaveKey(event: KeyboardEvent): void {
  if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  event.preventDefault();
  if (!document.getElementById("unsaved")) {
    showMessage("result", "Your edits are kept as you type. Download saves them as files.");
  }
}

export function connectCommands(workspace: Workspace, pane: Pane, runner: Runner): void {
  onClick("new-effect", () => addEffect(workspace, pane));
  onClick("reset", () => reset(workspace, runner, pane.file));
  onClick("download", () => downloadFolder(workspace, runner));
  onClick("share", () => share(workspace).catch(showFailure));
  onClick("keep-link", () => keepLink(workspace).catch(showFailure));
  addEventListener("keydown", onSaveKey);
}
