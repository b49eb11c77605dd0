// The work that this browser keeps, in version 3. Every later page must read it.
//
// An entry describes one piece of work. Its parts are stored under its id: `[id, "recording", n]`,
// `[id, "variable", name]`, `[id, "code"]`, `[id, "log"]` and `[id, "history"]`. A command adds a
// piece to the recording, so saving takes no longer as the work grows. Version 2 differs only in its
// variables, which `keeping.rs` reads.

import { Database, result } from "./database";
import type { LogLine, Summary } from "./protocol";

const VERSION = 3;
const database = new Database("fairground-work", ["entries", "parts"]);

/** Each changes with every write, of the session and of the code. Empty if nothing is stored. */
export interface Stamps {
  play: string;
  code: string;
}

export const UNSTORED: Stamps = { play: "", code: "" };

export interface Entry extends Summary {
  id: string;
  version: number;
  stamps: Stamps;
  pieces: number;
  played: number;
  hasCode: boolean;
}

export interface Contents {
  recording: string;
  variables: Map<string, string>;
  /** Null until the student has typed in the editor. */
  code: string | null;
  log: LogLine[];
  history: string[];
}

/** A variable that is null is removed. */
export interface Change extends Partial<Omit<Contents, "variables">> {
  /** Whether it takes the place of all that is stored. Otherwise its recording is added. */
  isWhole: boolean;
  variables?: [string, string | null][];
  summary: Summary;
  played?: number;
}

export function randomName(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((half) => half.toString(36)).join("");
}

/** For work whose own id holds other work already. */
export function idOfCopy(): string {
  return `copy:${randomName()}`;
}

function under(...start: string[]): IDBKeyRange {
  return IDBKeyRange.bound(start, [...start, []]);
}

export async function allEntries(): Promise<Entry[]> {
  const all: Entry[] = await database.transact((entries) => result(entries.getAll()));
  return all.sort((one, other) => other.played - one.played);
}

export function entryOf(id: string): Promise<Entry | undefined> {
  return database.transact((entries) => result(entries.get(id)));
}

export function read(id: string): Promise<[Entry, Contents] | undefined> {
  return database.transact(async (entries, parts) => {
    const [entry, pieces, names, values, code, log, history] = await Promise.all([
      result<Entry | undefined>(entries.get(id)),
      result<string[]>(parts.getAll(under(id, "recording"))),
      result(parts.getAllKeys(under(id, "variable"))),
      result<string[]>(parts.getAll(under(id, "variable"))),
      result<string | undefined>(parts.get([id, "code"])),
      result<LogLine[] | undefined>(parts.get([id, "log"])),
      result<string[] | undefined>(parts.get([id, "history"])),
    ]);
    const variables = new Map(values.map((json, at) => [String((names[at] as string[])[2]), json]));
    const recording = pieces.join("");
    return (
      entry && [
        entry,
        { recording, variables, code: code ?? null, log: log ?? [], history: history ?? [] },
      ]
    );
  });
}

/**
 * Writes only onto the state that the writer has `known`, so a stale tab never puts its copy on top.
 * Gives the new stamps; or "stale"; or "gone" if the browser has dropped what was known.
 */
export function write(
  id: string,
  known: Stamps,
  change: Change,
): Promise<Stamps | "stale" | "gone"> {
  return database.transact(async (entries, parts) => {
    const entry: Entry | undefined = await result(entries.get(id));
    if (!entry && !change.isWhole) return "gone";
    const touched = {
      play: change.isWhole || change.recording !== undefined || change.variables !== undefined,
      code: change.isWhole || change.code !== undefined,
    };
    const sides = (["play", "code"] as const).filter((side) => touched[side]);
    if (
      entry &&
      (entry.version > VERSION || sides.some((side) => entry.stamps[side] !== known[side]))
    ) {
      return "stale";
    }
    if (change.isWhole) parts.delete(under(id));
    let pieces = change.isWhole ? 0 : (entry?.pieces ?? 0);
    if (change.recording) parts.put(change.recording, [id, "recording", pieces++]);
    for (const [name, json] of change.variables ?? []) {
      if (json === null) parts.delete([id, "variable", name]);
      else parts.put(json, [id, "variable", name]);
    }
    for (const name of ["code", "log", "history"] as const) {
      if ((change[name] ?? null) !== null) parts.put(change[name], [id, name]);
    }
    const fresh = Object.fromEntries(sides.map((side) => [side, randomName()]));
    entries.put({
      ...(touched.play || !entry ? change.summary : entry),
      id,
      version: VERSION,
      stamps: { ...(entry?.stamps ?? known), ...fresh },
      pieces,
      played: change.played ?? Date.now(),
      hasCode: touched.code ? Boolean(change.code?.trim()) : Boolean(entry?.hasCode),
    } satisfies Entry);
    return { ...known, ...fresh };
  });
}

export function remove(id: string): Promise<void> {
  return database.transact(async (entries, parts) => {
    entries.delete(id);
    parts.delete(under(id));
  });
}

export function eraseWork(): Promise<void> {
  return database.erase();
}
