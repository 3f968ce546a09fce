import { make } from "./dom";
import { reasonOf } from "./messages";

export interface Question {
  title: string;
  text: string;
  /** The buttons besides Cancel. The first is what Enter in the field presses. */
  choices: string[];
  field?: HTMLInputElement;
  /** What a choice does. If it fails, the dialog stays and says why. */
  act?: () => Promise<void>;
}

/** Resolves to the label of the button that was pressed, or to "" if it was cancelled. */
export function ask({ title, text, choices, field, act }: Question): Promise<string> {
  const buttons = choices.map((value) => make("button", { value, className: "main" }, value));
  const cancel = make("button", { formNoValidate: true, autofocus: !field }, "Cancel");
  const paragraph = make("p", { ariaLive: "polite" }, text);
  const form = make("form", { method: "dialog" }, make("h2", {}, title), paragraph);
  form.append(field ?? "", make("div", {}, ...buttons, cancel));
  const dialog = make("dialog", {}, form);
  dialog.setAttribute("aria-label", title);
  form.addEventListener("submit", (event) => {
    if (!act || event.submitter === cancel) return;
    event.preventDefault();
    const stay = (error: unknown): void => {
      paragraph.textContent = reasonOf(error);
      field?.select();
    };
    act().then(() => dialog.close(), stay);
  });
  document.body.append(dialog);
  dialog.showModal();
  field?.select();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

export function makeField(label: string, properties: Partial<HTMLInputElement>): HTMLInputElement {
  const field = make("input", { spellcheck: false, autocapitalize: "none", ...properties });
  field.setAttribute("aria-label", label);
  return field;
}
