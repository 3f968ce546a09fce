// The page is a shell round the C program. This loads the program and joins the parts to it.
import { followHistory, leaveLink } from "./address";
import { Arrivals } from "./editor/arrivals";
import { connectCommands } from "./editor/commands";
import { Pane, showEditor } from "./editor/pane";
import { BrowserStore } from "./edits/browser-store";
import type { Store } from "./edits/files";
import { fromFragment, holdsEdits } from "./edits/link";
import { LinkStore } from "./edits/link-store";
import { Workspace } from "./edits/workspace";
import { fetchWasm, programScriptArrived, readBuiltInShaders } from "./program/load";
import { Runner } from "./program/runner";
import { ShaderFeed } from "./program/shader-feed";
import { showCover, showProgress } from "./ui/cover";
import { element, onClick } from "./ui/dom";
import { onFiles } from "./ui/files-in";
import { passKeysToPicture } from "./ui/keys";
import { reasonOf } from "./ui/messages";
import { connectToolbar } from "./ui/toolbar";

/** The options go too, since they may name the link's effects. */
function startWithoutLink(): void {
  leaveLink([]);
}

let restart = (): void => location.reload();

async function run(store: Store): Promise<void> {
  const wasm = await fetchWasm(showProgress);
  const workspace = new Workspace(await readBuiltInShaders(wasm), store);
  if (store instanceof BrowserStore) {
    store.watchOtherTabs((file, text) => workspace.takeStored(file, text));
  }
  const runner = new Runner(wasm, new ShaderFeed(workspace));
  connectToolbar(runner);
  passKeysToPicture();
  const pane = new Pane(workspace, runner);
  connectCommands(workspace, pane, runner);
  const arrivals = new Arrivals(workspace, pane, runner);
  onFiles((files, isOnEditor) => arrivals.take(files, isOnEditor));
  restart = () => runner.start();

  const isLink = store instanceof LinkStore;
  element("link-banner", HTMLElement).hidden = !isLink;
  onClick("leave-link", startWithoutLink);
  showEditor(isLink || matchMedia("(min-width: 940px)").matches);
  runner.start();
}

function hasVectors(): boolean {
  const moduleWithAVectorType = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];
  return "WebAssembly" in globalThis && WebAssembly.validate(new Uint8Array(moduleWithAVectorType));
}

async function main(): Promise<void> {
  followHistory(holdsEdits(location.hash), () => restart());
  if (!hasVectors()) {
    showCover("spriteswarm needs WebAssembly with SIMD, which is missing here or switched off.");
    return;
  }
  let store: Store = new BrowserStore();
  try {
    if (holdsEdits(location.hash)) store = new LinkStore(await fromFragment(location.hash));
  } catch (error) {
    showCover(reasonOf(error), { "Start without the link": startWithoutLink });
    return;
  }
  try {
    await run(store);
  } catch (error) {
    showCover(`spriteswarm.wasm could not be loaded: ${reasonOf(error)}`, {
      "Try again": () => location.reload(),
    });
  }
}

if (programScriptArrived()) void main(); // if not, guard.ts has said so
