// The work that this browser keeps, in version 4. Every later page must read it.
//
// An entry describes one piece of work. Its parts are stored under its id: `[id, "recording", n]`,
// `[id, "variable", name]`, `[id, "files"]`, `[id, "log"]` and `[id, "history"]`. A command adds a
// piece to the recording, so saving takes no longer as the work grows. The recording holds no files.
//
// Versions 2 and 3 have one text, `[id, "code"]`, in place of files. Version 2 also has other
// variables, which `keeping.rs` reads.

import { Database } from "./database";
import { filesOfOldWork } from "./helper";
import type { CodeFile, LogLine, Summary } from "./protocol";

const VERSION = 4;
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

export interface Play {
  recording: string;
  log: LogLine[];
  history: string[];
}

export interface Contents extends Play {
  summary: Summary;
  variables: ReadonlyMap<string, string>;
  files: CodeFile[];
}

export interface Stored {
  stamps: Stamps;
  contents: Contents;
  /** Whether it is of an earlier version, so that its files are not stored as such yet. */
  isOld: boolean;
}

export interface Change {
  /** Whether it takes the place of all that is stored. Otherwise its recording is added. */
  isWhole: boolean;
  summary: Summary;
  play?: Play;
  variables?: ReadonlyMap<string, string>;
  files?: CodeFile[];
  played?: number;
}

export function describe({ contents, hasCode }: Entry): string {
  return hasCode ? `${contents}, with code in the editor` : contents;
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
  const all: Entry[] = await database.transact((entries) => entries.getAll());
  return all.sort((one, other) => other.played - one.played);
}

export function entryOf(id: string): Promise<Entry | undefined> {
  return database.transact((entries) => entries.get(id));
}

export function read(id: string): Promise<Stored | undefined> {
  return database.transact(async (entries, parts) => {
    const entry: Entry | undefined = await entries.get(id);
    if (!entry) return undefined;
    const [pieces, keys, values, files, code, log, history] = await Promise.all([
      parts.getAll(under(id, "recording")),
      parts.getAllKeys(under(id, "variable")),
      parts.getAll(under(id, "variable")),
      parts.get([id, "files"]),
      parts.get([id, "code"]),
      parts.get([id, "log"]),
      parts.get([id, "history"]),
    ]);
    const { title, contents: about, file_name, stamps } = entry;
    const recording = pieces.join("");
    const contents: Contents = {
      summary: { title, contents: about, file_name },
      recording,
      variables: new Map(values.map((json, at) => [String((keys[at] as string[])[2]), json])),
      files: files ?? filesOfOldWork(recording, code ?? ""),
      log: log ?? [],
      history: history ?? [],
    };
    return { stamps, contents, isOld: files === undefined };
  });
}

/**
 * Writes only onto the state that the writer has `known`, so a stale tab never puts its copy on top.
 * Gives the new stamps; or "stale"; or "gone" if the browser has dropped what was known.
 */
export function write(
  id: string,
  known: Stamps,
  { isWhole, summary, play, variables, files, played }: Change,
): Promise<Stamps | "stale" | "gone"> {
  return database.transact(async (entries, parts) => {
    const entry: Entry | undefined = await entries.get(id);
    if (!entry && !isWhole) return "gone";
    const sides: (keyof Stamps)[] = [];
    if (play || variables) sides.push("play");
    if (files) sides.push("code");
    const isStale = sides.some((side) => entry?.stamps[side] !== known[side]);
    if (entry && (entry.version > VERSION || isStale)) return "stale";

    if (isWhole) await parts.delete(under(id));
    let pieces = isWhole ? 0 : (entry?.pieces ?? 0);
    if (play) {
      if (play.recording) await parts.put(play.recording, [id, "recording", pieces++]);
      await parts.put(play.log, [id, "log"]);
      await parts.put(play.history, [id, "history"]);
    }
    if (variables) {
      await parts.delete(under(id, "variable"));
      for (const [name, json] of variables) await parts.put(json, [id, "variable", name]);
    }
    if (files) {
      await parts.put(files, [id, "files"]);
      await parts.delete([id, "code"]);
    }
    const fresh = Object.fromEntries(sides.map((side) => [side, randomName()]));
    await entries.put({
      ...summary,
      id,
      version: VERSION,
      stamps: { ...(entry?.stamps ?? known), ...fresh },
      pieces,
      played: played ?? (entry && sides.length === 0 ? entry.played : Date.now()),
      hasCode: files ? files.some(({ edited }) => edited > 0) : Boolean(entry?.hasCode),
    } satisfies Entry);
    return { ...known, ...fresh };
  });
}

export function remove(id: string): Promise<void> {
  return database.transact(async (entries, parts) => {
    await entries.delete(id);
    await parts.delete(under(id));
  });
}

export function eraseWork(): Promise<void> {
  return database.erase();
}
