// The functions of browser.h, and system_glyph, as a library for Emscripten's linker.
/* global LibraryManager, mergeInto, Module, GL, GLctx, HEAPU8, HEAP32, HEAPF32, HEAPF64,
   UTF8ToString, stringToUTF8, getWasmTableEntry, abort, session, CanvasInput, _malloc, _free */
mergeInto(LibraryManager.library, {
  $session: { input: null, request: 0, pen: null, glyph: 0 },

  browser_open_context__deps: ["$GL"],
  browser_open_context: function () {
    if (GLctx) return true;
    const handle = GL.createContext(Module.canvas, {
      majorVersion: 2,
      enableExtensionsByDefault: false,
      alpha: false,
      antialias: false,
      depth: true,
      powerPreference: "high-performance",
    });
    if (handle === 0 || !GL.makeContextCurrent(handle)) return false;
    // Direct3D and Metal take a flat varying from the first vertex, and the last at a cost.
    const context = /** @type {WebGL2RenderingContext} */ (GLctx);
    const order = context.getExtension("WEBGL_provoking_vertex");
    if (order) order.provokingVertexWEBGL(order.FIRST_VERTEX_CONVENTION_WEBGL);
    // Lights are drawn into half floats, which either of these allows.
    if (!context.getExtension("EXT_color_buffer_float")) {
      context.getExtension("EXT_color_buffer_half_float");
    }
    return true;
  },

  browser_context_is_lost: function () {
    return GLctx.isContextLost();
  },

  /** @type {(name: number, size: number) => void} */
  browser_name_renderer: function (name, size) {
    // Firefox names the GPU plainly, and warns of the extension.
    const plain = String(GLctx.getParameter(GLctx.RENDERER));
    const info = plain === "WebKit WebGL" && GLctx.getExtension("WEBGL_debug_renderer_info");
    const text = info ? String(GLctx.getParameter(info.UNMASKED_RENDERER_WEBGL)) : plain;
    stringToUTF8(text, name, size);
  },

  browser_fit_canvas: function () {
    // A browser snaps each edge to the screen's pixels, so the size depends on the place.
    const canvas = Module.canvas;
    const box = canvas.getBoundingClientRect();
    const dense = devicePixelRatio;
    const across = Math.round(box.right * dense) - Math.round(box.left * dense);
    const down = Math.round(box.bottom * dense) - Math.round(box.top * dense);
    if (across <= 0 || down <= 0) return false;
    if (canvas.width !== across) canvas.width = across;
    if (canvas.height !== down) canvas.height = down;
    return true;
  },

  /** @type {(width: number, height: number) => void} */
  browser_canvas_size: function (width, height) {
    HEAP32[width >> 2] = GLctx.drawingBufferWidth;
    HEAP32[height >> 2] = GLctx.drawingBufferHeight;
  },

  browser_pixels_per_point: function () {
    return devicePixelRatio;
  },

  browser_is_for_touch: function () {
    return matchMedia("(pointer: coarse)").matches;
  },

  browser_start__deps: ["$session", "$getWasmTableEntry"],
  /** @type {(frame: number) => void} */
  browser_start: function (frame) {
    const input = new CanvasInput(Module.canvas, GLctx);
    /** @param {number} milliseconds */
    function onFrame(milliseconds) {
      session.request = requestAnimationFrame(onFrame);
      try {
        getWasmTableEntry(frame)(milliseconds / 1000, Number(input.takeWasHidden()));
      } catch (crash) {
        cancelAnimationFrame(session.request);
        input.stop();
        abort(crash);
      }
    }
    session.input = input;
    session.request = requestAnimationFrame(onFrame);
  },

  browser_stop__deps: ["$session"],
  browser_stop: function () {
    cancelAnimationFrame(session.request);
    if (session.input) session.input.stop();
    session.input = null;
  },

  browser_offer_tab__deps: ["$session"],
  /** @type {(offered: number) => void} */
  browser_offer_tab: function (offered) {
    if (session.input) session.input.takesTab = offered !== 0;
  },

  browser_peek_event__deps: ["$session"],
  /** @type {(address: number) => boolean} */
  browser_peek_event: function (address) {
    const event = session.input && session.input.queue[0];
    if (!event) return false;
    // As `struct event` lies in memory.
    HEAP32[address >> 2] = event.kind;
    HEAPF64.set([event.x, event.y], (address + 8) >> 3);
    HEAP32.set([event.code, 0, event.action, event.modifiers], (address + 24) >> 2);
    HEAPF64.set([event.otherX, event.otherY], (address + 40) >> 3);
    return true;
  },

  browser_drop_event__deps: ["$session"],
  browser_drop_event: function () {
    if (session.input) session.input.queue.shift();
  },

  system_glyph__deps: ["$session", "malloc", "free"],
  /** @type {(character: number, size: number, address: number) => boolean} */
  system_glyph: function (character, size, address) {
    /** @type {CanvasRenderingContext2DSettings} */
    const options = { willReadFrequently: true };
    const pen = session.pen || document.createElement("canvas").getContext("2d", options);
    if (!pen) return false;
    session.pen = pen;
    // Emscripten's optimiser would drop a declaration that destructures.
    const side = 3 * size;
    const left = size;
    const top = 2 * size;
    /** @param {number} code */
    const draw = (code) => {
      pen.canvas.width = pen.canvas.height = side; // which clears it
      pen.font = size + "px sans-serif";
      pen.fillStyle = "white";
      pen.fillText(String.fromCodePoint(code), left, top);
      return pen.getImageData(0, 0, side, side).data;
    };
    // No font has this one, so it shows what the browser draws for a character that it lacks.
    const missing = draw(0x10fffd);
    const pixels = draw(character);
    if (pixels.some(Boolean) && pixels.every((value, i) => value === missing[i])) return false;
    _free(session.glyph);
    session.glyph = _malloc(pixels.length);
    if (!session.glyph) return false;
    HEAPU8.set(pixels, session.glyph);
    // As sw_glyph lies in memory.
    HEAP32.set([session.glyph, side, side, -left, top], address >> 2);
    HEAPF32[(address >> 2) + 5] = pen.measureText(String.fromCodePoint(character)).width;
    return true;
  },

  /** @type {(json: number) => void} */
  browser_report: function (json) {
    const text = UTF8ToString(json);
    queueMicrotask(() => Module.onReport && Module.onReport(JSON.parse(text)));
  },
});
