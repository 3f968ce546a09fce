// The address's query is the program's command line: ?count=100k&sort is --count=100k --sort. The
// program describes its state in the same words, so a reload, Back and a link all start from here.

/** What goes with an address through a reload and Back, but into no link and to no host. */
export interface Visit {
  /** Tells one link's shaders from another's; "" for the visitor's own. */
  link: string;
  panel?: boolean;
  /** The sheets on show: where they are stored, and their names. */
  drop?: number;
  sheets?: string[];
}

/** Safari refuses more than 100 changes of address in 30 seconds. */
const MS_BETWEEN_WRITES = 400;

/** A reload takes the address as it was last written, so the page hands itself the latest one. */
const HANDOVER = "spriteswarm/1/reload";

function handOver(): void {
  sessionStorage.setItem(HANDOVER, JSON.stringify([visit, address]));
}

function takeOver(): void {
  const handed = sessionStorage.getItem(HANDOVER);
  sessionStorage.removeItem(HANDOVER);
  addEventListener("pagehide", handOver);
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (!handed || !history.state || arrival.type !== "reload") return;
  const [state, href] = JSON.parse(handed) as [Visit, string];
  history.replaceState(state, "", href);
}

try {
  takeOver();
} catch {
  // Storage is switched off, and the written address is all there is.
}

let address = new URL(location.href);
let visit: Visit = (history.state as Visit | null) ?? { link: "" };
let resting: Promise<void> | undefined;
let isBehind = false;

function write(): void {
  isBehind = false;
  history.replaceState(visit, "", address);
  resting = new Promise((resolve) => setTimeout(resolve, MS_BETWEEN_WRITES)).then(() => {
    resting = undefined;
    if (isBehind) write();
  });
}

/** Resolves once the browser has it. */
async function writeSoon(): Promise<void> {
  isBehind = true;
  if (resting) await resting;
  else write();
}

function readable(text: string): string {
  return encodeURIComponent(text).replace(/%(2B|2C|3D)/g, (code) => decodeURIComponent(code));
}

export function toQuery(options: string[]): string {
  return options.length ? `?${options.map((word) => readable(word.slice(2))).join("&")}` : "";
}

export function fromQuery(query: string): string[] {
  // A plus is itself, as in effect=burn+outline, and not a space.
  return [...new URLSearchParams(query.replaceAll("+", "%2B"))]
    .filter(([name]) => /^[a-z][a-z-]*$/.test(name))
    .map(([name, value]) => (value ? `--${name}=${value}` : `--${name}`));
}

export function currentOptions(): string[] {
  return fromQuery(address.search);
}

export function currentVisit(): Visit {
  return visit;
}

/** A new place is one that Back returns from. */
export function record(options: string[], changes: Partial<Visit>, isNewPlace = false): void {
  const [search, next] = [toQuery(options), { ...visit, ...changes }];
  const moved = new URL(address);
  moved.search = search;
  if (moved.href === address.href && JSON.stringify(next) === JSON.stringify(visit)) return;
  if (isNewPlace && isBehind) history.replaceState(visit, "", address);
  [address, visit] = [moved, next];
  if (isNewPlace) history.pushState(visit, "", address);
  else void writeSoon();
}

export function recordFragment(fragment: string): Promise<void> {
  address.hash = fragment;
  return writeSoon();
}

function loadWhatIsWritten(): void {
  isBehind = false;
  removeEventListener("pagehide", handOver);
  location.reload();
}

/** Loads the page afresh, with the visitor's own shaders. */
export function leaveLink(options: string[]): void {
  history.pushState({ ...visit, link: "" }, "", location.pathname + toQuery(options));
  loadWhatIsWritten();
}

/** Edits are no part of the history: Back brings an earlier state, and the latest shaders. */
export function followHistory(holdsLink: boolean, restart: () => void): void {
  visit = { ...visit, link: holdsLink ? visit.link || String(Math.random()) : "" };
  history.replaceState(visit, "", address);
  addEventListener("popstate", ({ state }) => {
    const arrived = state as Visit | null;
    isBehind = false;
    if (arrived?.link !== visit.link) {
      loadWhatIsWritten();
      return;
    }
    visit = arrived;
    address = Object.assign(new URL(location.href), { hash: address.hash });
    history.replaceState(visit, "", address);
    restart();
  });
}
