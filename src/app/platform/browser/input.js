// Turns what happens to the canvas into the events of ../event.h, and queues them.
// Emscripten 3.1.6 cannot minify `...` within an object.

/**
 * @typedef {object} QueuedEvent
 * @property {number} kind
 * @property {number} x
 * @property {number} y
 * @property {number} code
 * @property {number} action
 * @property {number} modifiers
 * @property {number} otherX
 * @property {number} otherY
 */

const EVENT = { POINTER: 0, BUTTON: 1, WHEEL: 2, KEY: 3, CHARACTER: 4, LEAVE: 5, FINGERS: 6 };

// The rest of these numbers are GLFW's.
const ACTION = { RELEASE: 0, PRESS: 1, REPEAT: 2 };
const MODIFIER = { SHIFT: 1, CONTROL: 2 };
const UNKNOWN_KEY = -1;

// Any other key that types nothing, such as F5, F11 or F12, stays the browser's.
const NAMED_KEYS = new Map([
  [" ", 32],
  ["Escape", 256],
  ["Enter", 257],
  ["Tab", 258],
  ["Backspace", 259],
  ["Delete", 261],
  ["ArrowRight", 262],
  ["ArrowLeft", 263],
  ["ArrowDown", 264],
  ["ArrowUp", 265],
  ["PageUp", 266],
  ["PageDown", 267],
  ["Home", 268],
  ["End", 269],
  ["F1", 290],
  ["F2", 291],
]);

// How far a wheel's notch goes, by deltaMode: in pixels, lines and pages.
const NOTCH = [100, 3, 1];

/* exported CanvasInput */
class CanvasInput {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} context
   */
  constructor(canvas, context) {
    this.canvas = canvas;
    this.context = context;
    /** @type {QueuedEvent[]} */
    this.queue = [];
    /** @type {Map<number, {x: number, y: number}>} */
    this.fingers = new Map();
    /** @type {Set<number>} */
    this.keysDown = new Set();
    this.buttonsDown = 0;
    this.modifiers = 0;
    this.pinching = false;
    this.wasHidden = false;
    this.takesTab = false;
    this.afterEscape = false;
    this.listening = new AbortController();

    canvas.tabIndex = 0;
    canvas.style.touchAction = "none";
    const options = { signal: this.listening.signal, passive: false };
    canvas.addEventListener("pointerdown", (event) => this.onPointer(event), options);
    canvas.addEventListener("pointermove", (event) => this.onPointer(event), options);
    canvas.addEventListener("pointerup", (event) => this.onPointer(event), options);
    canvas.addEventListener("pointercancel", (event) => this.onPointer(event), options);
    canvas.addEventListener("pointerleave", () => this.onLeave(), options);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    canvas.addEventListener("wheel", (event) => this.onWheel(event), options);
    canvas.addEventListener("keydown", (event) => this.onKeyDown(event), options);
    canvas.addEventListener("keyup", (event) => this.release(NAMED_KEYS.get(event.key)), options);
    canvas.addEventListener("blur", () => this.releaseAll(), options);
    document.addEventListener("visibilitychange", () => (this.wasHidden = true), options);
  }

  stop() {
    this.listening.abort();
  }

  takeWasHidden() {
    const wasHidden = this.wasHidden;
    this.wasHidden = false;
    return wasHidden;
  }

  /**
   * @param {number} kind
   * @param {Partial<QueuedEvent>} [details]
   */
  send(kind, details) {
    const blank = { x: 0, y: 0, code: 0, action: 0, otherX: 0, otherY: 0 };
    this.queue.push(Object.assign(blank, { kind, modifiers: this.modifiers }, details));
  }

  /** @param {MouseEvent | KeyboardEvent} event */
  noteModifiers(event) {
    const control = event.ctrlKey || event.metaKey;
    this.modifiers = (event.shiftKey ? MODIFIER.SHIFT : 0) | (control ? MODIFIER.CONTROL : 0);
  }

  /** @param {MouseEvent} event */
  placeOf(event) {
    const box = this.canvas.getBoundingClientRect();
    return {
      x: ((event.clientX - box.left) / (box.width || 1)) * this.context.drawingBufferWidth,
      y: ((event.clientY - box.top) / (box.height || 1)) * this.context.drawingBufferHeight,
    };
  }

  /** @param {number} buttons A bit each for left, right and middle, which is GLFW's order too. */
  setButtons(buttons) {
    for (let code = 0; code < 3; code++) {
      const action = (buttons >> code) & 1;
      if (action !== ((this.buttonsDown >> code) & 1)) this.send(EVENT.BUTTON, { code, action });
    }
    this.buttonsDown = buttons;
  }

  /** @param {PointerEvent} event */
  onPointer(event) {
    this.noteModifiers(event);
    if (event.type === "pointerdown") {
      this.afterEscape = false;
      this.canvas.focus({ preventScroll: true });
      this.canvas.setPointerCapture(event.pointerId);
    }
    if (event.pointerType === "touch") {
      this.onFinger(event);
    } else if (event.type === "pointercancel") {
      this.setButtons(0);
    } else if (this.fingers.size === 0) {
      this.send(EVENT.POINTER, this.placeOf(event));
      // A drag that began elsewhere on the page presses nothing here.
      this.setButtons(event.type === "pointerdown" || this.buttonsDown ? event.buttons : 0);
    }
  }

  /** @param {PointerEvent} event */
  onFinger(event) {
    const lands = event.type === "pointerdown";
    const moves = event.type === "pointermove";
    if (!lands && !this.fingers.has(event.pointerId)) return;
    if (lands || moves) this.fingers.set(event.pointerId, this.placeOf(event));
    else this.fingers.delete(event.pointerId);

    const [first, second = first] = this.fingers.values();
    this.pinching = first !== undefined && (this.pinching || second !== first);
    if (!first || !second) {
      this.setButtons(0);
    } else if (this.pinching) {
      const { x, y } = first;
      const action = moves ? ACTION.REPEAT : ACTION.PRESS;
      this.send(EVENT.FINGERS, { x, y, otherX: second.x, otherY: second.y, action });
    } else {
      this.send(EVENT.POINTER, first);
      this.setButtons(1);
    }
  }

  onLeave() {
    if (!this.buttonsDown) this.send(EVENT.LEAVE);
  }

  /** @param {WheelEvent} event */
  onWheel(event) {
    event.preventDefault();
    this.modifiers = 0;
    const notches = -event.deltaY / (NOTCH[event.deltaMode] || 1);
    // A pinch on a touchpad comes as very small turns of the wheel, with Ctrl.
    const y = event.ctrlKey ? Math.max(-1, Math.min(notches * 5, 1)) : notches;
    this.send(EVENT.POINTER, this.placeOf(event));
    this.send(EVENT.WHEEL, { y });
  }

  /** @param {KeyboardEvent} event */
  onKeyDown(event) {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const code = NAMED_KEYS.get(event.key);
    const types = Array.from(event.key).length === 1;
    if ((isShortcut && !event.getModifierState("AltGraph")) || (!code && !types)) return;
    const leaves = event.key === "Tab" && (!this.takesTab || this.afterEscape);
    this.afterEscape = event.key === "Escape";
    if (leaves) return;
    event.preventDefault();
    this.modifiers = event.shiftKey ? MODIFIER.SHIFT : 0;
    const action = event.repeat ? ACTION.REPEAT : ACTION.PRESS;
    this.send(EVENT.KEY, { code: code || UNKNOWN_KEY, action });
    if (code) this.keysDown.add(code);
    if (types) this.send(EVENT.CHARACTER, { code: event.key.codePointAt(0) || 0 });
  }

  /** @param {number | undefined} code */
  release(code) {
    if (code && this.keysDown.delete(code)) this.send(EVENT.KEY, { code, action: ACTION.RELEASE });
  }

  releaseAll() {
    for (const code of this.keysDown) this.release(code);
  }
}
