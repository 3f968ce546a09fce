// Buttons for what the keys do, and the line of figures under the picture.
import type { State } from "../../program";
import type { Runner } from "../program/runner";
import { element, onClick, setPressed } from "./dom";
import { offerToCopy } from "./export";
import { clearMessage, showFailure } from "./messages";

const NO_EFFECT = "none";

/** Leaves a list alone unless it has changed, since the visitor may have it open. */
function offer(select: HTMLSelectElement, names: string[], chosen: string): void {
  const all = [...new Set([...names, chosen])];
  const offered = JSON.stringify([all, chosen]);
  if (select.dataset.offered === offered) return;
  select.dataset.offered = offered;
  select.replaceChildren(...all.map((name) => new Option(name, name, false, name === chosen)));
}

function counted(count: number, thing: string): string {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}

function showFigures({ sprites, drawCalls, fps, paused, renderer }: State): void {
  const rate = paused ? "paused" : `${fps.toFixed(fps < 10 ? 1 : 0)} fps`;
  const figures = [counted(sprites, "sprite"), counted(drawCalls, "draw call"), rate];
  element("figures", HTMLElement).textContent = figures.join(" · ");
  const name = element("renderer", HTMLElement);
  if (name.title !== renderer) name.textContent = name.title = renderer;
}

export function enableToolbar(enabled: boolean): void {
  for (const id of ["choices", "tools"]) element(id, HTMLFieldSetElement).disabled = !enabled;
  if (!enabled) element("figures", HTMLElement).textContent = "";
}

export function showState(state: State, before?: State): void {
  offer(element("scene", HTMLSelectElement), state.scenes, state.scene);
  const effects = [NO_EFFECT, ...state.effects];
  offer(element("effect", HTMLSelectElement), effects, state.effect || NO_EFFECT);
  offer(element("pass", HTMLSelectElement), [NO_EFFECT, ...state.passes], state.pass || NO_EFFECT);
  setPressed("ramp", state.ramping);
  setPressed("gif", state.recording);
  setPressed("panel", state.showsPanel);
  showFigures(state);
  if (state.about !== before?.about) {
    const about = `${state.scene}: ${state.about}`;
    document.querySelector("canvas")?.setAttribute("aria-label", about);
    Object.assign(element("about", HTMLElement), { textContent: about, title: about });
  }
  if (state.ramping) clearMessage("result");
  if (state.rampResult && state.rampResult !== before?.rampResult) {
    offerToCopy(state.rampResult);
  }
}

function onChoice(id: string, choose: (name: string) => void): void {
  const select = element(id, HTMLSelectElement);
  select.addEventListener("change", () => {
    delete select.dataset.offered; // if the program refuses, the next state puts it back
    choose(select.value);
  });
}

export function connectToolbar(runner: Runner): void {
  onChoice("scene", (name) => runner.setScene(name));
  onChoice("effect", (name) => runner.setEffect(name === NO_EFFECT ? "" : name));
  onChoice("pass", (name) => runner.setPass(name === NO_EFFECT ? "" : name));
  onClick("ramp", () => runner.press("page_toggle_ramp"));
  onClick("panel", () => runner.press("page_toggle_panel"));
  onClick("show-all", () => runner.press("page_show_all"));
  onClick("screenshot", () => runner.press("page_screenshot"));
  onClick("bench", () => runner.bench());
  onClick("gif", () => runner.press("page_toggle_gif"));
  onClick("keys", () => runner.press("page_toggle_keys"));
  onClick("show-tools", () => setPressed("show-tools", document.body.classList.toggle("tools")));
  element("fullscreen", HTMLElement).hidden = !document.fullscreenEnabled; // as on an iPhone
  onClick("fullscreen", () => {
    element("picture", HTMLElement).requestFullscreen().catch(showFailure);
    document.querySelector("canvas")?.focus();
  });
}
