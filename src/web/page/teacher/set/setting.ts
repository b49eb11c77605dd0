// Set: what the form holds, and all that can be done with it.

import { confirmed } from "../../dom";
import { download } from "../../downloads";
import type { Draft, DraftGoal, DraftSource, LogLine, Proof } from "../../protocol";
import { memorise, recall } from "../../tabs";
import { Office, type Work } from "../office";
import { focusOn, Store } from "../store";
import { blankGoal, EMPTY, fingerprint, isSameGoal, stored } from "./draft";

/** How long after the last key the form is checked. */
const PAUSE = 400;
const KEPT = "unfinished homework";
const MEND_IT = "Mend what is marked in red first.";

/** A goal's key, or null for the homework as a whole. */
export type Owner = number | null;

interface Form {
  draft: Draft;
  /** Of the draft as a file has it. */
  saved: string;
  /** Whether the browser has what is in no file. */
  isKept: boolean;
  catalogue: DraftGoal[];
  /** It may be a few keys behind the draft. */
  proof: Proof | undefined;
  /** The fields that were typed in. Another is not scolded for being empty. */
  touched: string[];
  showsAllSlips: boolean;
  /** The parts that are unfolded, by their owners. */
  unfolded: Owner[];
  said: string;
  trouble: LogLine[];
  work: Work;
}

const FRESH = {
  draft: EMPTY,
  saved: fingerprint(EMPTY),
  proof: undefined,
  touched: [],
  showsAllSlips: false,
  unfolded: [],
  said: "",
  trouble: [],
};

function random(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}

export class Setting extends Store<Form> {
  readonly office: Office;
  private timer = 0;
  private checking: Promise<Proof | undefined> | undefined;
  private nextKey = 0;
  /** The ready-made goals as they were ticked, by their keys. */
  private readonly ticked = new Map<number, DraftGoal>();

  constructor(
    module: ArrayBuffer,
    redraw: () => void,
    private readonly page: () => string,
    private readonly startTrial: (assignment: string) => void,
  ) {
    super({ ...FRESH, isKept: true, catalogue: [], work: undefined }, redraw);
    this.office = new Office(module, (work) => this.set({ work }));
  }

  get isUnsaved(): boolean {
    return fingerprint(this.state.draft) !== this.state.saved;
  }

  get wouldBeLost(): boolean {
    return this.isUnsaved && !this.state.isKept;
  }

  async begin(): Promise<void> {
    const kept = recall(KEPT);
    const opened = kept && (await this.read(new File([kept], "the form that was kept")));
    if (opened && !this.isUnsaved) this.replace(opened.draft, FRESH.saved);
    await this.drawCatalogue();
  }

  edit(change: Partial<Draft>): void {
    this.touch(null, change);
    this.change({ ...this.state.draft, ...change });
  }

  editGoal(key: number, change: Partial<DraftGoal>): void {
    this.touch(key, change);
    this.changeGoals((goals) =>
      goals.map((goal) => (goal.key === key ? { ...goal, ...change } : goal)),
    );
  }

  addOwnGoal(goal: DraftGoal): void {
    const key = this.add(goal);
    this.set({ showsAllSlips: false });
    this.fold(key, true);
    focusOn(`[data-goal="${key}"] input`);
  }

  /** The next copy of a ready-made goal gets other hidden checks. */
  tick(goal: DraftGoal): void {
    this.ticked.set(this.add(goal), goal);
    void this.drawCatalogue();
  }

  async removeGoal(goal: DraftGoal): Promise<boolean> {
    const holdsTyping = !isSameGoal(goal, this.ticked.get(goal.key) ?? blankGoal(goal.kind));
    const mayGo =
      !holdsTyping ||
      (await confirmed("Remove this goal?", "What was typed in it is lost.", "Remove it"));
    this.changeGoals((goals) => goals.filter(({ key }) => !mayGo || key !== goal.key));
    return mayGo;
  }

  moveUp(goal: DraftGoal): void {
    this.changeGoals((goals) => {
      const others = goals.filter((other) => other !== goal);
      others.splice(Math.max(0, goals.indexOf(goal) - 1), 0, goal);
      return others;
    });
  }

  fold(owner: Owner, isOpen: boolean): void {
    const others = this.state.unfolded.filter((other) => other !== owner);
    this.set({ unfolded: isOpen ? [...others, owner] : others });
  }

  /** Those that are due. A solution is wanted as soon as something is asked of it. */
  slipsAt(owner: Owner, field: string): string[] {
    const { proof, touched, showsAllSlips } = this.state;
    const causes = field === "solution" ? [field, "expect", "runs"] : [field];
    const isDue = showsAllSlips || causes.some((cause) => touched.includes(`${owner} ${cause}`));
    const slips = isDue ? (proof?.slips ?? []) : [];
    return slips
      .filter((slip) => slip.goal === owner && slip.field === field)
      .map(({ message }) => message);
  }

  orphansAt(...fields: string[]): string[] {
    const orphans = this.state.proof?.orphans ?? [];
    return orphans.filter(({ field }) => fields.includes(field)).map(({ message }) => message);
  }

  async open(file: File): Promise<void> {
    const opened = await this.read(file);
    if (!opened) return;
    const { draft, source } = opened;
    const loss = this.lossTo(source);
    if (loss && !(await confirmed(`Open ${file.name}?`, loss, "Open it anyway"))) return;
    if (source === "rules" || source === "story") {
      this.fold(null, true);
      this.change(draft);
    } else this.replace(draft, source === "assignment" ? fingerprint(draft) : FRESH.saved);
    this.keep();
  }

  async startAgain(): Promise<void> {
    const loss = this.lossTo("assignment");
    if (loss && !(await confirmed("Discard this form?", loss, "Discard it"))) return;
    this.replace(EMPTY, FRESH.saved);
    this.keep();
    focusOn("[name=title]");
  }

  saveUnfinished(): void {
    const { draft } = this.state;
    download(`${draft.title.trim() || "homework"} (unfinished).json`, stored(draft));
    this.set({ said: "Open a file brings that form back. It has your solutions, so keep it." });
  }

  async tryOut(): Promise<void> {
    const assignment = await this.ifSound();
    if (assignment) this.startTrial(assignment);
  }

  async publish(reader: "students" | "teacher"): Promise<void> {
    if (!(await this.ifSound())) return;
    const { draft } = this.state;
    const page = reader === "students" ? this.page() : null;
    const reply = await this.office.ask({ kind: "publish", draft, page });
    if ("Err" in reply) return this.set({ trouble: reply.Err });
    this.set({
      draft: { ...this.state.draft, handed_out: reply.Ok.handed_out },
      saved: page ? this.state.saved : fingerprint(draft),
      trouble: [],
    });
    this.keep();
    for (const [name, bytes] of reply.Ok.files) download(name, bytes);
    const own = this.isUnsaved ? " Now download your own file too: you will mark with it." : "";
    this.set({
      said: page
        ? `That page is for your students.${own}`
        : "Keep that file from your students, and mark with it.",
    });
    await this.check();
  }

  private async drawCatalogue(): Promise<void> {
    const reply = await this.office.ask({ kind: "ready_made", random: random() });
    if ("Ok" in reply) this.set({ catalogue: reply.Ok.goals });
  }

  private async read(file: File): Promise<{ draft: Draft; source: DraftSource } | undefined> {
    const { draft } = this.state;
    const reply = await this.office.ask({ kind: "adopt", draft, file: this.office.pick(file) });
    this.set({ trouble: "Err" in reply ? reply.Err : [] });
    return "Ok" in reply ? reply.Ok : undefined;
  }

  /** What a file of this kind would replace, in words. It is empty if nothing is lost. */
  private lossTo(source: DraftSource): string {
    const { rounds, max_rolls, rules, story } = this.state.draft;
    if (!this.isUnsaved) return "";
    if (source === "story") return story && "It replaces the story in the form.";
    if (source === "rules")
      return rounds + max_rolls + rules && "It replaces the house rules in the form.";
    return "The form has changes that are in no assignment file of yours yet.";
  }

  private replace(draft: Draft, saved: string): void {
    this.nextKey = Math.max(this.nextKey, ...draft.goals.map(({ key }) => key + 1));
    this.ticked.clear();
    const own = draft.goals.filter(({ kind }) => kind === "program" || kind === "function");
    const unfolded = saved === FRESH.saved ? own.map(({ key }) => key) : [];
    this.set({ ...FRESH, draft, saved, unfolded, showsAllSlips: draft !== EMPTY });
    void this.check();
  }

  private add(goal: DraftGoal): number {
    const key = this.nextKey++;
    this.changeGoals((goals) => [...goals, { ...goal, key }]);
    return key;
  }

  private touch(owner: Owner, change: object): void {
    const fields = Object.keys(change).map((field) => `${owner} ${field}`);
    this.set({ touched: [...new Set([...this.state.touched, ...fields])] });
  }

  private changeGoals(change: (goals: DraftGoal[]) => DraftGoal[]): void {
    this.change({ ...this.state.draft, goals: change(this.state.draft.goals) });
  }

  private change(draft: Draft): void {
    this.set({ draft, said: "" });
    this.keep();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.check(), PAUSE);
  }

  private keep(): void {
    const text = this.isUnsaved ? stored(this.state.draft) : "";
    memorise(KEPT, text);
    this.set({ isKept: recall(KEPT) === text });
  }

  /** Gives the proof of the latest draft. An earlier check is stopped, since it may never end. */
  private check(): Promise<Proof | undefined> {
    clearTimeout(this.timer);
    const request = { kind: "check", draft: this.state.draft } as const;
    const checking: Promise<Proof | undefined> = this.office.askAgain(request).then((reply) => {
      if (this.checking !== checking) return this.checking;
      if ("Err" in reply) return void this.set({ trouble: reply.Err });
      this.set({ proof: reply.Ok.proof });
      return reply.Ok.proof;
    });
    this.checking = checking;
    return checking;
  }

  /** Gives the assignment's text, or else leads to the first mistake. */
  private async ifSound(): Promise<string | undefined> {
    this.set({ showsAllSlips: true, trouble: [] });
    const proof = await this.check();
    if (!proof || proof.assignment) return proof?.assignment ?? undefined;
    const owners = proof.slips.filter(({ field }) => field !== "title" && field !== "goals");
    this.set({
      said: MEND_IT,
      unfolded: [...this.state.unfolded, ...owners.map(({ goal }) => goal)],
    });
    if (!focusOn("[aria-invalid=true], .set-goal .slip")) focusOn("#own-kinds button");
    return undefined;
  }
}
