// Looking at one student after another, and giving each their scores.

import type { Dossier, LogLine, ResultRow, Ruling } from "../../protocol";
import { focusOn, Store } from "../store";
import type { Marking } from "./marking";
import { arranged } from "./order";
import { Reading } from "./reading";

export interface Entry {
  score: string;
  remark: string;
}

export const NO_MARK = { score: "", adjust: "", reason: "" };

interface Visit {
  student: string;
  dossier: Dossier | undefined;
  /** The students in the table's order when it was left. Their new marks do not move them. */
  round: string[];
  /** The goals that needed a score when this student was opened. */
  due: number[];
  /** What is typed for each goal and not yet saved. */
  entries: Map<number, Entry>;
  /** The same for the whole mark. */
  mark: typeof NO_MARK;
  /** On the way to another student, a key must not land on this one. */
  isLeaving: boolean;
  trouble: LogLine[];
  /** The goal that the trouble is about. */
  troubled: number | undefined;
}

const UNTYPED = { entries: new Map(), trouble: [], troubled: undefined };
const NOBODY: Visit = {
  ...UNTYPED,
  student: "",
  mark: NO_MARK,
  dossier: undefined,
  round: [],
  due: [],
  isLeaving: false,
};

export class Visiting extends Store<Visit> {
  readonly reading: Reading;

  constructor(
    private readonly marking: Marking,
    redraw: () => void,
  ) {
    super(NOBODY, redraw);
    this.reading = new Reading(marking, redraw);
  }

  get hasEntries(): boolean {
    return this.state.entries.size > 0;
  }

  get hasAMark(): boolean {
    return Object.values(this.state.mark).some((text) => text.trim() !== "");
  }

  get row(): ResultRow | undefined {
    return this.rowOf(this.state.student);
  }

  /** The students who need a score, from the one after this one on. */
  get waiting(): string[] {
    const { round, student } = this.state;
    const rows = this.marking.state.results?.rows ?? [];
    const needing = new Set(rows.filter((row) => row.needs_a_score).map(({ handle }) => handle));
    const at = round.indexOf(student);
    const others = new Set([...round.slice(at + 1), ...round, ...needing]);
    return [...others].filter((other) => other !== student && needing.has(other));
  }

  neighbour(step: 1 | -1): string | undefined {
    const { round, student } = this.state;
    const present = round.filter((other) => other === student || this.rowOf(other));
    return present[present.indexOf(student) + step];
  }

  entryFor(goal: number): Entry {
    const { score = "", remark = "" } = this.state.dossier?.goals[goal] ?? {};
    return this.state.entries.get(goal) ?? { score, remark };
  }

  type(goal: number, change: Partial<Entry>): void {
    const entries = new Map(this.state.entries).set(goal, { ...this.entryFor(goal), ...change });
    this.set({ entries });
  }

  /** From the table. */
  open(student: string): Promise<void> {
    return this.marking.reporting(() => this.arriveAt(student));
  }

  /** It must be called in turn. */
  async arriveAt(student: string): Promise<LogLine[]> {
    const { job, office, state } = this.marking;
    if (!this.rowOf(student)) return this.leave();
    const reply = await office.ask({ kind: "look", job, student });
    if ("Err" in reply) return reply.Err;
    const { dossier } = reply.Ok;
    const rows = arranged(state.results?.rows ?? [], state.order, state.search);
    const round = this.state.dossier ? this.state.round : rows.map(({ handle }) => handle);
    await this.reading.begin(student, dossier);
    const due = dossier.goals.flatMap(({ needs_a_score }, goal) => (needs_a_score ? [goal] : []));
    const mark = student === this.state.student ? this.state.mark : NO_MARK;
    this.set({ ...UNTYPED, student, dossier, mark, round, due, isLeaving: false });
    if (!this.focusOnWaitingGoal()) focusOn("#dossier h2");
    return [];
  }

  save(): Promise<boolean> {
    return this.marking.inTurn(() => this.saveEntries());
  }

  /** The one key: it saves, and goes to the next goal or student that needs a score. */
  saveAndGoOn(goal: number): Promise<void> {
    // A score that was given for earlier work is confirmed as it stands.
    if (this.entryFor(goal).score && this.state.dossier?.goals[goal]?.needs_a_score)
      this.type(goal, {});
    return this.afterSaving(async () => {
      const isScored = !this.state.dossier?.goals[goal]?.needs_a_score;
      if (!this.state.due.includes(goal) || (isScored && this.focusOnWaitingGoal())) return [];
      const [next] = this.waiting;
      return next === undefined ? [] : this.arriveAt(next);
    });
  }

  /** Saves all that is typed. Unless that is refused, `then` follows. */
  apply(then = (): void => {}): Promise<void> {
    const { student, dossier } = this.state;
    const isTyped = dossier !== undefined && this.hasAMark;
    return this.afterSaving(async () => {
      then();
      return isTyped ? this.arriveAt(student) : [];
    });
  }

  goTo(student: string | undefined): Promise<void> {
    return this.afterSaving(async () => (student === undefined ? [] : this.arriveAt(student)));
  }

  close(): Promise<void> {
    return this.afterSaving(async () => this.leave());
  }

  /** Says whether it was taken. The view follows work that is given to another. */
  overrule(change: Ruling): Promise<boolean> {
    const { student } = this.state;
    return this.marking.inTurn(async () => {
      if (student !== this.state.student || !(await this.saveEntries())) return false;
      const owner = await this.marking.overrule(student, change);
      const isTaken = typeof owner === "string";
      this.set({ trouble: isTaken ? await this.arriveAt(owner) : owner, troubled: undefined });
      return isTaken;
    });
  }

  private rowOf(student: string): ResultRow | undefined {
    return this.marking.state.results?.rows.find(({ handle }) => handle === student);
  }

  private focusOnWaitingGoal(): boolean {
    const goal = this.state.dossier?.goals.findIndex(({ needs_a_score }) => needs_a_score);
    return focusOn(`[data-scored="${goal}"] input`);
  }

  private leave(): LogLine[] {
    const { student } = this.state;
    this.set(NOBODY);
    this.reading.end();
    if (!focusOn(`tr[data-student="${CSS.escape(student)}"] button`)) focusOn("[name=search]");
    return [];
  }

  /** What is refused keeps the teacher with this student. */
  private async afterSaving(act: () => Promise<LogLine[]>): Promise<void> {
    if (this.state.isLeaving) return;
    this.set({ isLeaving: true });
    await this.marking.inTurn(async () => {
      if ((await this.saveEntries()) && (await this.saveMark()))
        this.set({ trouble: await act(), troubled: undefined });
      this.set({ isLeaving: false });
    });
  }

  private async saveMark(): Promise<boolean> {
    if (!this.hasAMark) return true;
    const { student, mark } = this.state;
    const refusal = await this.marking.overrule(student, { kind: "mark", ...mark });
    const isTaken = typeof refusal === "string";
    this.set(isTaken ? { mark: NO_MARK } : { trouble: refusal, troubled: undefined });
    return isTaken;
  }

  private async saveEntries(): Promise<boolean> {
    const { student, entries } = this.state;
    for (const [goal, entry] of entries) {
      const refusal = await this.marking.overrule(student, { kind: "goal", goal, ...entry });
      const { job, office } = this.marking;
      const reply =
        typeof refusal === "string"
          ? await office.ask({ kind: "look", job, student })
          : { Err: refusal };
      if ("Err" in reply) {
        this.set({ trouble: reply.Err, troubled: goal });
        return false;
      }
      // More may have been typed meanwhile.
      const left = [...this.state.entries].filter(([, typed]) => typed !== entry);
      this.set({ ...UNTYPED, entries: new Map(left), dossier: reply.Ok.dossier });
    }
    return true;
  }
}
