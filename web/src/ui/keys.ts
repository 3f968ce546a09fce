// A key that the focused control has no use for goes to the picture.

const PICTURE_KEYS = /^(.|Arrow\w+|Page\w+|Home|F1|F2)$/u;

export function passKeysToPicture(): void {
  // Someone who clicked a control is done with it; someone who tabbed to it means to work it.
  let cameByPointer = false;
  addEventListener("pointerdown", () => (cameByPointer = true), { capture: true });
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const canvas = document.querySelector("canvas");
    if (key === "Tab") cameByPointer = false;
    if (!canvas || !(target instanceof Element) || !PICTURE_KEYS.test(key)) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.closest("canvas, dialog, input, .cm-editor, #file")) return;
    if (!cameByPointer && target.matches(key === " " ? "select, button" : "select")) return;
    event.preventDefault();
    canvas.focus({ focusVisible: false });
    const { repeat, shiftKey } = event;
    canvas.dispatchEvent(new KeyboardEvent("keydown", { key, repeat, shiftKey }));
  });
}
