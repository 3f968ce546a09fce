/** By names within the shader folder, such as "effects/water.glsl". An image's text is base64. */
export type Texts = Map<string, string>;

/** Any other name could reach outside the folder, here or where a download is unpacked. */
const STEM = String.raw`^(effects/|passes/)?[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,63}\.`;
const SHADER = new RegExp(`${STEM}(glsl|vert|frag)$`, "u");
const IMAGE = new RegExp(`${STEM}(png|jpe?g|bmp|tga)$`, "ui");

export function isShaderName(name: string): boolean {
  return SHADER.test(name);
}

export function isImageName(name: string): boolean {
  return IMAGE.test(name);
}

export function isStorable(name: string): boolean {
  return isShaderName(name) || isImageName(name);
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
}

export function toText(file: string, bytes: Uint8Array): string {
  return isImageName(file) ? toBase64(bytes) : new TextDecoder().decode(bytes);
}

export function toBytes(file: string, text: string): Uint8Array {
  return isImageName(file) ? fromBase64(text) : new TextEncoder().encode(text);
}

export function effectIn(file: string): string | undefined {
  return /^effects\/(.+)\.glsl$/.exec(file)?.[1];
}

export function passIn(file: string): string | undefined {
  return /^passes\/(.+)\.glsl$/.exec(file)?.[1];
}

export function fileOfPass(pass: string): string {
  return `passes/${pass}.glsl`;
}

/** With its slash; or "" for a file at the top. */
export function folderOf(file: string): string {
  return file.slice(0, file.indexOf("/") + 1);
}

export function fileOf(effect: string): string {
  return `effects/${effect}.glsl`;
}

/** Where edits last from one visit to the next. */
export interface Store {
  /** The edits that it held when it was opened. */
  readonly edits: Texts;
  /** `undefined` removes the edit. It fails with words for the visitor. */
  save(file: string, text: string | undefined): Promise<void>;
}
