// The benchmark's sweep, a count at a time, so that the page can say how far it has come.
import { showCover } from "../ui/cover";
import { make } from "../ui/dom";
import { createProgram } from "./load";

/** As `bench` has them. */
const COUNTS = [1_000, 10_000, 100_000, 1_000_000];
const TOO_SLOW_MS = 300;
const METHODS = ["tuned", "batched"];

/** The part of `bench --json` that is read here. */
interface Report {
  machine: { renderer: string };
  runs: Record<"frame_ms" | "cpu_ms", { p50: number }>[];
}

function row(cells: string[]): string {
  return `| ${cells.map((cell) => cell.padStart(11)).join(" | ")} |`;
}

function painted(): Promise<unknown> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** Gives a table in Markdown. */
export async function sweep(wasmBinary: ArrayBuffer): Promise<string> {
  const stop = new AbortController();
  const canvas = make("canvas");
  let [output, error, renderer] = ["", "", ""];
  const program = await createProgram({
    canvas,
    wasmBinary,
    print: (line) => (output += line),
    printErr: (line) => (error = line),
  });
  const headings = METHODS.flatMap((method) => [`${method} ms`, "of it, CPU"]);
  const lines = [row(["sprites", ...headings]), row(Array<string>(5).fill("--:"))];
  for (const count of COUNTS) {
    const progress = `Timing ${count.toLocaleString("en")} sprites…`;
    showCover(`${lines.join("\n")}\n\n${progress}`, { Stop: () => stop.abort() });
    await painted();
    if (stop.signal.aborted) break;
    output = "";
    if (program.callMain(["bench", "--json", `--count=${count}`, `--method=${METHODS.join()}`])) {
      lines.push("", error);
      break;
    }
    const { machine, runs } = JSON.parse(output) as Report;
    renderer = machine.renderer;
    const times = runs.flatMap((run) => [run.frame_ms.p50, run.cpu_ms.p50]);
    lines.push(row([count.toLocaleString("en"), ...times.map((ms) => ms.toFixed(1))]));
    if (Math.max(...times) > TOO_SLOW_MS) break;
  }
  canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
  return `Median frames of the swarm at 1920x1080, on ${renderer}\n\n${lines.join("\n")}`;
}
