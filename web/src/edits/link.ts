// Edits as an address's fragment: "#shaders=1." and then the JSON {FILE: TEXT}, compressed in
// zlib's format, whose checksum tells of damage, in base64url. With images it is version 2.
import { fromBase64, isImageName, isStorable, type Texts, toBase64 } from "./files";

const MARK = "#shaders=";
const VERSIONS = ["1", "2"];
const MOST_CHARACTERS = 65_536;
const MOST_BYTES = 1 << 20; // as many as the program reads
const MOST_FILES = 256;

const DAMAGED = "This link is damaged. Was it cut short when it was copied?";
const TOO_BIG = "The shaders are too big for a link.";

async function transform(
  bytes: Uint8Array<ArrayBuffer>,
  stream: CompressionStream | DecompressionStream,
): Promise<ArrayBuffer> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError(TOO_BIG);
      output.enqueue(chunk);
    },
  });
  const reader = new Blob([bytes]).stream().pipeThrough(stream).pipeThrough(limit).getReader();
  const chunks: BlobPart[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    chunks.push(new Uint8Array(part.value));
  }
  return new Blob(chunks).arrayBuffer();
}

export function holdsEdits(fragment: string): boolean {
  return fragment.startsWith(MARK);
}

export async function toFragment(edits: Texts): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(Object.fromEntries(edits)));
  if (json.length > MOST_BYTES || edits.size > MOST_FILES) throw new RangeError(TOO_BIG);
  const packed = new Uint8Array(await transform(json, new CompressionStream("deflate")));
  const data = toBase64(packed).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (data.length > MOST_CHARACTERS) throw new RangeError(TOO_BIG);
  return `${MARK}${[...edits.keys()].some(isImageName) ? 2 : 1}.${data}`;
}

async function unpack(data: string): Promise<unknown> {
  if (data.length > MOST_CHARACTERS) throw new RangeError(TOO_BIG);
  try {
    const packed = fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"));
    const json = await transform(packed, new DecompressionStream("deflate"));
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(json));
  } catch (cause) {
    throw cause instanceof RangeError ? cause : new Error(DAMAGED, { cause });
  }
}

export async function fromFragment(fragment: string): Promise<Texts> {
  const parts = /^(\d+)\.(.*)$/.exec(fragment.slice(MARK.length));
  if (!parts) throw new Error(DAMAGED);
  if (!VERSIONS.includes(parts[1])) {
    throw new Error("This link needs a later version of spriteswarm.");
  }
  const files = await unpack(parts[2]);
  if (!files || typeof files !== "object" || Array.isArray(files)) throw new Error(DAMAGED);
  const edits: Texts = new Map();
  for (const [file, text] of Object.entries(files)) {
    if (typeof text !== "string") throw new Error(DAMAGED);
    if (isImageName(file) && (text.length % 4 || !/^[A-Za-z\d+/]*={0,2}$/.test(text))) {
      throw new Error(DAMAGED);
    }
    if (!isStorable(file)) {
      throw new Error(`This link holds "${file.slice(0, 200)}", which is no shader file's name.`);
    }
    edits.set(file, text);
  }
  if (edits.size > MOST_FILES) throw new RangeError(TOO_BIG);
  return edits;
}
