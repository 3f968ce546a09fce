// The latest drops of sheets, in IndexedDB, for a reload and for Back.
import type { Folder } from "./folders";

const DROPS_KEPT = 4;
const TABLE = "drops";

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the storage failed"));
  });
}

async function openTable(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  const request = indexedDB.open("spriteswarm/1/sheets");
  request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
  const database = await resultOf(request);
  const table = database.transaction(TABLE, mode).objectStore(TABLE);
  database.close(); // once that transaction has ended
  return table;
}

async function change(edit: (table: IDBObjectStore) => void): Promise<void> {
  const table = await openTable("readwrite");
  await new Promise((resolve, reject) => {
    table.transaction.oncomplete = resolve;
    table.transaction.onabort = reject;
    edit(table);
  });
}

/** `drop` is its time, so that the oldest come first. */
export function storeDrop(drop: number, files: Folder): Promise<void> {
  return change((table) => table.put(files, drop));
}

export function forgetDrop(drop: number): Promise<void> {
  return change((table) => table.delete(drop));
}

/** The latest is named, since a clock that was set back makes it look the oldest. */
export function forgetOldDrops(latest: number): Promise<void> {
  return change((table) => {
    const drops = table.getAllKeys();
    drops.onsuccess = () => {
      const earlier = drops.result.filter((drop) => drop !== latest);
      for (const old of earlier.slice(0, 1 - DROPS_KEPT)) table.delete(old);
    };
  });
}

export async function storedDrop(drop: number): Promise<Folder | undefined> {
  try {
    return (await resultOf((await openTable("readonly")).get(drop))) as Folder | undefined;
  } catch {
    return undefined; // storing it has said why
  }
}
