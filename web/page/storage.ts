// Each screen's last work, kept in this browser so that it outlasts a reload.

import { getMany, set } from "idb-keyval";
import { parseLink, USES, type Use } from "./link.js";
import { stateOfLink, type Source, type States } from "./state.js";

export interface Work {
  state: States[Use];
  address: string;
}

/** The address, which every release reads, and what it leaves out of a long input. */
interface Stored {
  address: string;
  source?: Omit<Source, "files">;
  /** The names of its files. Another tab may have stored other files since. */
  files?: string;
}

const written = new Map<string, unknown>();

function write(key: string, value: unknown, version: unknown): void {
  if (written.get(key) === version) return;
  written.set(key, version);
  // A browser may refuse storage, and then only the address keeps the work.
  Promise.resolve()
    .then(() => set(key, value))
    .catch(() => written.delete(key));
}

function namesOf(files: File[] | null): string | undefined {
  return files?.map(({ name, size }) => `${name} ${size}`).join();
}

export function store(use: Use, { state, address }: Work): void {
  const stored: Stored = { address };
  if ("text" in state) {
    stored.source = { settings: state.settings, text: state.text, index: state.index };
    stored.files = namesOf(state.files);
    // Files are slow to copy, so they stand apart.
    write(`inarow ${use} files`, state.files, state.files);
  }
  write(`inarow ${use}`, stored, JSON.stringify(stored));
}

async function loadOne(use: Use): Promise<[Use, Work | undefined]> {
  const keys = [`inarow ${use}`, `inarow ${use} files`];
  const [stored, files = null] = (await getMany<unknown>(keys)) as [Stored?, (File[] | null)?];
  if (!stored) return [use, undefined];
  written.set(`inarow ${use}`, JSON.stringify(stored)).set(`inarow ${use} files`, files);
  const isWhole = !stored.files || stored.files === namesOf(files);
  const source = isWhole &&
    stored.source && { ...stored.source, files: stored.files ? files : null };
  const state = { ...stateOfLink({ ...parseLink(stored.address), use }), ...source };
  return [use, { state, address: stored.address }];
}

export function load(): Promise<Partial<Record<Use, Work>>> {
  return Promise.all(USES.map(loadOne)).then(Object.fromEntries, () => ({})) as Promise<object>;
}
