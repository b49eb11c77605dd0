// One piece of work as this tab has it, and what of that is not saved yet.

import { Queue } from "./dom";
import { lastOf } from "./log";
import type { Part } from "./orders";
import type { LogLine, Summary, View } from "./protocol";
import {
  type Change,
  type Contents,
  entryOf,
  idOfCopy,
  read,
  type Stamps,
  UNSTORED,
  write,
} from "./store";
import { tell } from "./tabs";

const MOST_HISTORY = 200;

export type Saving = "saved" | "without variables" | "failed";

export class Work implements Contents {
  recording = "";
  variables = new Map<string, string>();
  code: string | null = null;
  log: LogLine[] = [];
  history: string[] = [];
  summary: Summary = { title: "", contents: "", file_name: "", is_empty: true };
  saving: Saving = "saved";
  private stamps = UNSTORED;
  /** How much of the recording is stored. Undefined if all of the work has to be written. */
  private stored: number | undefined;
  private unsaved = { play: false, code: false, variables: new Set<string>() };
  private isWanted = false;
  private readonly writes = new Queue();

  /** Work without an id is a teacher's trial, and is never stored. */
  constructor(public id: string | null) {}

  static async load(id: string | null): Promise<Work> {
    const work = new Work(id);
    try {
      const [entry, contents] = (id !== null && (await read(id))) || [];
      if (entry)
        Object.assign(work, contents, { stamps: entry.stamps, stored: contents?.recording.length });
    } catch {
      work.saving = "failed";
    }
    return work;
  }

  adopt(recording: string): void {
    this.setRecording(recording);
    this.log = [];
  }

  keep(): void {
    this.isWanted = this.unsaved.play = true;
  }

  setRecording(text: string): void {
    if (text !== this.recording) [this.recording, this.stored] = [text, undefined];
  }

  add({ lines, recorded, isFresh }: Pick<Part, "lines" | "recorded" | "isFresh">): void {
    if (isFresh) this.setRecording(recorded);
    else this.recording += recorded;
    this.log = lastOf([...this.log, ...lines]);
    this.unsaved.play = true;
    // A long job is saved as it goes, before its summary is known.
    if (!isFresh && /"kind":"(?!import)/.test(recorded))
      this.summary = { ...this.summary, is_empty: false };
  }

  update({ variables, summary, history }: View): void {
    for (const [name, json] of variables) {
      if (json === null) this.variables.delete(name);
      else this.variables.set(name, json);
      this.unsaved.variables.add(name);
    }
    this.summary = summary;
    this.remember(history);
  }

  remember(entries: string[]): void {
    const all = [...this.history, ...entries];
    this.history = all.filter((entry, at) => entry !== all[at + 1]).slice(-MOST_HISTORY);
  }

  setCode(code: string): void {
    this.code = code;
    this.unsaved.code = true;
  }

  /** Which side another tab has changed since this one read or wrote it. */
  async staleSide(): Promise<keyof Stamps | undefined> {
    await this.save();
    const entry = this.id === null ? undefined : await entryOf(this.id).catch(() => undefined);
    if (!entry || this.saving === "failed") return undefined;
    return (["play", "code"] as const).find((side) => entry.stamps[side] !== this.stamps[side]);
  }

  /** Takes the code that another tab has saved, unless more has been typed here meanwhile. */
  catchUpWithCode(): Promise<void> {
    return this.writes.add(async () => {
      const [entry, contents] =
        (this.id !== null && (await read(this.id).catch(() => undefined))) || [];
      if (!entry || !contents || this.unsaved.code) return;
      [this.code, this.stamps] = [contents.code, { ...this.stamps, code: entry.stamps.code }];
    });
  }

  /** Once the user has erased it, nothing may write it back. */
  abandon(): void {
    this.id = null;
  }

  /** If another tab has written first, this becomes a copy under a new id, and both are kept. */
  save(): Promise<void> {
    return this.writes.add(async () => {
      const isWorthKeeping =
        this.isWanted ||
        this.stamps.play !== "" ||
        !this.summary.is_empty ||
        this.variables.size > 0 ||
        Boolean(this.code?.trim());
      if (!isWorthKeeping || !this.recording) return;
      // Variables come second, so that a large one cannot keep the game from being saved.
      const { play, code } = this.unsaved;
      if ((play || code) && !(await this.saveGame())) this.saving = "failed";
      else if (this.unsaved.variables.size > 0 && !(await this.saveVariables()))
        this.saving = "without variables";
      else if (this.stamps.play !== "") this.saving = "saved";
    });
  }

  private async saveGame(): Promise<boolean> {
    const { recording, stored, code, log, history, summary, unsaved } = this;
    const isWhole = stored === undefined;
    const change: Change = { isWhole, summary };
    if (isWhole || unsaved.play)
      Object.assign(change, { recording: recording.slice(stored), log, history });
    if (isWhole || unsaved.code) change.code = code;
    const variables = isWhole ? new Set(this.variables.keys()) : unsaved.variables;
    this.unsaved = { play: false, code: false, variables };
    if (change.recording !== undefined) this.stored = recording.length;
    const outcome = await this.write(change);
    if (outcome === "written") return true;
    this.stored = outcome === "failed" && this.stored !== undefined ? stored : undefined;
    this.unsaved.play ||= unsaved.play || outcome === "again";
    this.unsaved.code ||= unsaved.code;
    return outcome === "again" && this.saveGame();
  }

  private async saveVariables(): Promise<boolean> {
    const names = [...this.unsaved.variables];
    this.unsaved.variables.clear();
    const variables = names.map((name): [string, string | null] => [
      name,
      this.variables.get(name) ?? null,
    ]);
    const outcome = await this.write({ isWhole: false, summary: this.summary, variables });
    if (outcome === "written") return true;
    for (const name of names) this.unsaved.variables.add(name);
    if (outcome === "failed") return false;
    this.stored = undefined;
    return (await this.saveGame()) && this.saveVariables();
  }

  /** With "again", all of the work has to be written anew. */
  private async write(change: Change): Promise<"written" | "again" | "failed"> {
    const { id } = this;
    if (id === null) return "written";
    const stamps = await write(id, this.stamps, change).catch(() => undefined);
    if (!stamps) return "failed";
    if (typeof stamps === "object") {
      this.stamps = stamps;
      tell({ kind: "saved", id });
      return "written";
    }
    if (stamps === "stale" && this.id !== null) this.id = idOfCopy();
    this.stamps = UNSTORED;
    return "again";
  }
}
