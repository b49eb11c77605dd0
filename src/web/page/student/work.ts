// One piece of work as this tab has it. Saving writes whatever differs from what was stored last.

import { Queue } from "../dom";
import { isSame } from "../files";
import type { Part } from "../orders";
import type { View } from "../protocol";
import type { Saving } from "../state";
import {
  type Change,
  type Contents,
  entryOf,
  idOfCopy,
  randomName,
  read,
  type Stamps,
  UNSTORED,
  write,
} from "../store";
import { tell } from "../tabs";
import { worthSaving } from "./log";

const MOST_HISTORY = 200;

export const BLANK: Contents = {
  summary: { title: "", contents: "", file_name: "" },
  recording: "",
  variables: new Map(),
  files: [],
  log: [],
  history: [],
};

/** How the work stands to the browser's store. */
type Storage =
  /** A teacher's trial, or work that the user has erased. Nothing may write it. */
  | { kind: "never" }
  /** It is stored once there is something in it, since the address can make it again. */
  | { kind: "untouched"; id: string }
  /** All of it has to be written, onto these stamps. */
  | { kind: "due"; id: string; stamps: Stamps }
  /** `saved` is what the store holds. While the work is still as it `rests`, nothing is written. */
  | { kind: "stored"; id: string; stamps: Stamps; saved: Contents; rests?: Contents };

function isTouched({ recording, variables, files }: Contents): boolean {
  const hasPlay = recording.indexOf("\n") < recording.length - 1;
  return hasPlay || variables.size > 0 || files.some(({ edited }) => edited > 0);
}

function isUnchanged(before: Contents, now: Contents): boolean {
  const parts = ["recording", "log", "history", "variables", "files"] as const;
  return parts.every((part) => before[part] === now[part]);
}

/** Variables are left to a write of their own, so that a large one cannot cost the game. */
function whole({ summary, recording, log, history, files }: Contents): Change {
  return { isWhole: true, summary, play: { recording, log, history }, files };
}

export class Work {
  contents = BLANK;
  saving: Saving = "saved";
  private storage: Storage;
  private readonly writes = new Queue();

  private constructor(id: string | null) {
    this.storage = id === null ? { kind: "never" } : { kind: "untouched", id };
  }

  static async load(id: string | null): Promise<Work> {
    const work = new Work(id);
    try {
      const stored = id === null ? undefined : await read(id);
      if (id === null || !stored) return work;
      const { stamps, contents, isOld } = stored;
      work.contents = contents;
      work.storage = isOld
        ? { kind: "due", id, stamps }
        : { kind: "stored", id, stamps, saved: contents };
    } catch {
      work.saving = "failed";
    }
    return work;
  }

  get id(): string | null {
    return this.storage.kind === "never" ? null : this.storage.id;
  }

  /** Whether it has shown lines that it could not save, because another tab had played on. */
  get isBehind(): boolean {
    return this.storage.kind === "stored" && this.storage.saved.log !== this.contents.log;
  }

  set(change: Partial<Contents>): void {
    this.contents = { ...this.contents, ...change };
  }

  /** For work that its address could not make again. */
  keep(): void {
    if (this.storage.kind === "untouched")
      this.storage = { kind: "due", id: this.storage.id, stamps: UNSTORED };
  }

  /** Two tabs with different copies of an assignment would otherwise put theirs in by turns, for ever. */
  restUntilChanged(): void {
    if (this.storage.kind === "stored") this.storage = { ...this.storage, rests: this.contents };
  }

  abandon(): void {
    this.storage = { kind: "never" };
  }

  add({ clears, lines, recorded, isFresh }: Omit<Part, "files">): void {
    const { recording, log } = this.contents;
    this.set({ recording: isFresh ? recorded : recording + recorded });
    if (clears || lines.length > 0)
      this.set({ log: worthSaving(clears ? lines : [...log, ...lines]) });
  }

  update({ variables: changed, summary, history }: View): void {
    if (changed.length > 0) {
      const variables = new Map(this.contents.variables);
      for (const [name, json] of changed) {
        if (json === null) variables.delete(name);
        else variables.set(name, json);
      }
      this.set({ variables });
    }
    this.set({ summary });
    this.remember(history);
  }

  remember(entries: string[]): void {
    if (entries.length === 0) return;
    const all = [...this.contents.history, ...entries];
    this.set({ history: all.filter((entry, at) => entry !== all[at + 1]).slice(-MOST_HISTORY) });
  }

  /** Which sides another tab has changed since this one read or wrote them. */
  async staleSides(): Promise<(keyof Stamps)[]> {
    await this.save();
    return this.writes.add(async () => {
      const { storage } = this;
      if (storage.kind === "never" || this.saving === "failed") return [];
      const entry = await entryOf(storage.id).catch(() => undefined);
      const known = storage.kind === "untouched" ? UNSTORED : storage.stamps;
      const sides = ["play", "code"] as const;
      return entry ? sides.filter((side) => entry.stamps[side] !== known[side]) : [];
    });
  }

  /** Takes the files that another tab has saved, unless more has been typed here meanwhile. */
  catchUpWithCode(): Promise<void> {
    return this.writes.add(async () => {
      const stored = this.id === null ? undefined : await read(this.id).catch(() => undefined);
      const { storage } = this;
      if (!stored || storage.kind !== "stored") return;
      if (!isSame(storage.saved.files, this.contents.files)) return;
      const { files } = stored.contents;
      this.set({ files });
      const stamps = { ...storage.stamps, code: stored.stamps.code };
      this.storage = { ...storage, stamps, saved: { ...storage.saved, files } };
    });
  }

  /** Stores a copy for My work. Says whether this work may now be written over. */
  async setAside(): Promise<boolean> {
    if (!isTouched(this.contents)) return true;
    const copy = new Work(`earlier:${randomName()}`);
    copy.contents = this.contents;
    await copy.save();
    return copy.saving !== "failed";
  }

  /** If another tab has written first, this becomes a copy under a new id, and both are kept. */
  save(): Promise<void> {
    return this.writes.add(async () => {
      if (isTouched(this.contents)) this.keep();
      if (!this.contents.recording) return;
      for (let step = this.nextWrite(); step; step = this.nextWrite()) {
        try {
          if (!(await this.write(step.change, step.covers))) return;
        } catch {
          this.saving = step.change.variables ? "without variables" : "failed";
          return;
        }
      }
      if (this.storage.kind === "stored") this.saving = "saved";
    });
  }

  /** The most important thing that is not stored yet, and what it brings up to date. */
  private nextWrite(): { change: Change; covers: Partial<Contents> } | undefined {
    const { storage, contents } = this;
    if (storage.kind === "never" || storage.kind === "untouched") return undefined;
    const { summary, recording, log, history, variables, files } = contents;
    if (storage.kind === "stored" && storage.rests && isUnchanged(storage.rests, contents))
      return undefined;
    if (storage.kind === "due" || !recording.startsWith(storage.saved.recording))
      return { change: whole(contents), covers: { ...contents, variables: BLANK.variables } };

    const { saved } = storage;
    const step = (change: Partial<Change>, covers: Partial<Contents>) => ({
      change: { isWhole: false, summary, ...change },
      covers: { summary, ...covers },
    });
    if (!isSame(files, saved.files)) return step({ files }, { files });
    if (recording !== saved.recording || log !== saved.log || history !== saved.history) {
      const added = recording.slice(saved.recording.length);
      return step({ play: { recording: added, log, history } }, { recording, log, history });
    }
    if (variables !== saved.variables && variables.size + saved.variables.size > 0)
      return step({ variables }, { variables });
    return JSON.stringify(summary) === JSON.stringify(saved.summary) ? undefined : step({}, {});
  }

  /** Says whether saving can go on. */
  private async write(change: Change, covers: Partial<Contents>): Promise<boolean> {
    const { storage } = this;
    if (storage.kind === "never" || storage.kind === "untouched") return false;
    const { id } = storage;
    const outcome = await write(id, storage.stamps, change);
    // It may have been erased meanwhile.
    if (this.id === null) return false;
    if (outcome === "gone") this.storage = { kind: "due", id, stamps: UNSTORED };
    else if (outcome === "stale") {
      // Output and variables alone are not worth a copy. The tab catches up instead.
      if (!change.files && !change.play?.recording) return false;
      this.storage = { kind: "due", id: idOfCopy(), stamps: UNSTORED };
    } else {
      const before = storage.kind === "stored" ? storage.saved : BLANK;
      this.storage = { kind: "stored", id, stamps: outcome, saved: { ...before, ...covers } };
      tell({ kind: "saved", id });
    }
    return true;
  }
}
