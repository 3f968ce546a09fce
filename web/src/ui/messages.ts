// Messages over the picture. Each stays until it is dismissed, or the next on its topic comes.
import { type Actions, element, make, makeButtons } from "./dom";

type Topic = "failure" | "unsaved" | "result";

export function clearMessage(topic: Topic): void {
  document.getElementById(topic)?.remove();
}

export function showMessage(topic: Topic, text: string, actions: Actions = {}, line = ""): void {
  clearMessage(topic);
  const buttons = makeButtons({ ...actions, Dismiss: () => clearMessage(topic) });
  const className = topic === "result" ? "" : "failure";
  const field = line && make("input", { value: line, readOnly: true, ariaLabel: "Command" });
  element("messages", HTMLElement).append(
    make("div", { id: topic, className }, make("p", {}, text, field), ...buttons),
  );
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function showFailure(error: unknown): void {
  showMessage("failure", reasonOf(error));
}
