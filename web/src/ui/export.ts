// The two ways in which something leaves the page.
import { make } from "./dom";
import { showFailure, showMessage } from "./messages";

const MS_TO_BEGIN_A_DOWNLOAD = 60_000;

export function download(name: string, bytes: Uint8Array, type: string): void {
  const href = URL.createObjectURL(new Blob([new Uint8Array(bytes)], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MS_TO_BEGIN_A_DOWNLOAD);
}

export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch (cause) {
    const advice = "This browser does not let the page copy. Select the text and copy it yourself.";
    throw new Error(advice, { cause });
  }
}

/** Offers the command line, if there is one, and otherwise the text. */
export function offerToCopy(text: string, line = ""): void {
  showMessage("result", text, { Copy: () => void copy(line || text).catch(showFailure) }, line);
}
