// The student's desk: one piece of work, and what the controls do to it.

import { download, hideFallback } from "../downloads";
import type { Engine } from "../engine";
import { latest } from "../files";
import { learnWords, withFiles } from "../helper";
import { remark } from "../lines";
import type { Case, CodeFile, Elsewhere, PageRequest, View } from "../protocol";
import { state, update } from "../state";
import { memorise, recall } from "../tabs";
import { CommandBox } from "./command-box";
import { clearLog, say } from "./log";
import { MyCode } from "./my-code";
import { Schedule } from "./schedule";
import { Session, type Setting } from "./session";
import { BLANK, Work } from "./work";

const FORKED =
  "Another tab changed this work at the same moment. What this tab did last is kept in My work, as a copy.";

const A_MOMENT = 500;

/** Work without an id is a teacher's trial. */
export interface Place extends Setting {
  id: string | null;
}

/** What is done to a piece of work as it is opened. */
export interface Arrival {
  /** Whether all that it holds is dropped first. */
  isBlank?: boolean;
  /** It takes the place of the saved one. */
  recording?: string;
  files?: CodeFile[];
  note?: string;
}

export class Desk {
  private session: Session | undefined;
  private place: Place | undefined;
  private readonly schedule: Schedule;
  /** How often Stop has been pressed. A run that was waiting then is dropped. */
  private stops = 0;
  /** How often the code has changed here. Catching up must not undo a key. */
  private edits = 0;
  readonly code = new MyCode((files) => this.saveFiles(files));
  readonly box = new CommandBox({
    submit: (text) => this.type(text),
    typed: () => this.keepDraft(),
    history: () => this.work?.contents.history ?? [],
  });

  constructor(
    private readonly engine: Engine,
    private readonly goTo: (elsewhere: Elsewhere) => void,
  ) {
    this.schedule = new Schedule(engine, async () => this.session?.ask({ kind: "check" }));
  }

  get work(): Work | undefined {
    return this.session?.work;
  }

  /** The work in hand stays saved as it is. With an `arrival`, the new one is kept even unplayed. */
  open(place: Place, arrival?: Arrival): Promise<void> {
    this.stop();
    return this.schedule.take(async () => {
      await this.work?.save();
      // Where nothing can be saved, this tab has the only copy.
      const held = this.work?.saving === "failed" && this.work.id === place.id && this.work;
      const work = held || (await Work.load(place.id));
      if (arrival?.isBlank) work.set(BLANK);
      if (arrival?.recording) work.set({ recording: arrival.recording, log: [] });
      if (arrival) work.keep();
      // What is typed while no work is open is meant for the one that is coming.
      if (this.work) this.box.clear();
      hideFallback();
      clearLog();
      update({ editorKey: state.editorKey + 1, view: null, checked: null });
      await this.begin(place, work);
      await work.save();
      if (arrival?.files) await this.code.takeIn(arrival.files);
      const homework = state.view?.homework;
      update({
        saving: work.saving,
        openFile: latest(state.files)?.name ?? "",
        pane: homework ? "goals" : "console",
        showsResults: homework?.has_play === false && state.files.some(({ edited }) => edited > 0),
      });
      this.box.set(this.box.text || recall(`draft ${place.id}`));
      if (arrival?.note) say(remark("warning", arrival.note));
    });
  }

  /** For work that has been erased. Nothing of it stays in sight, or is written back. */
  close(): void {
    this.work?.abandon();
    this.stop();
    void this.schedule.take(async () => {
      this.session = undefined;
      this.box.clear();
      clearLog();
      update({ view: null, files: [], check: "done", editorKey: state.editorKey + 1 });
    });
  }

  /** Takes what another tab has saved. */
  catchUp(): void {
    // The student may type at once, so the code does not wait for a run or a check.
    void this.catchUpWithCode();
    this.schedule.whenIdle(() => this.becomeCurrent());
  }

  openFiles(files: File[]): void {
    for (const file of files) this.ask({ kind: "open", file: this.engine.pick(file) });
    update({ pane: "console" });
  }

  type(text: string): void {
    const line = { text };
    const isQueued = state.tasks > 0;
    if (isQueued) update({ waiting: [...state.waiting, line] });
    this.ask({ kind: "submit", text }, () => {
      const isWanted = !isQueued || state.waiting.includes(line);
      update({ waiting: state.waiting.filter((other) => other !== line) });
      return isWanted;
    });
  }

  /** One of the next moves. */
  press(command: string): void {
    update({ pane: "console", showsResults: false });
    this.type(command);
  }

  /** A goal's first move, which no question may take for its answer. */
  beginGoal(command: string): void {
    this.ask({ kind: "cancel" }, () => Boolean(state.view?.is_waiting));
    this.press(command);
  }

  /** A command in the log was tapped. */
  suggest(command: string): void {
    this.setAside();
    this.box.set(command);
    this.box.focus();
  }

  /** A program that still runs is stopped, since Run again is what the student wants. */
  run(wanted: Case | null = null): void {
    if (state.progress) this.stop();
    const { stops } = this;
    this.ask({ kind: "run", file: state.openFile, case: wanted }, () => stops === this.stops);
    this.check();
  }

  check(): void {
    update({ pane: "console", showsResults: true });
    void this.schedule.take(async () => {
      await this.becomeCurrent();
      if (state.view?.homework) update({ check: "due" });
    });
  }

  rename(player: string): void {
    this.stop();
    this.ask({ kind: "rename", player });
  }

  /** It needs no worker, so it waits only a moment for a program that may run without end. */
  downloadRecording(): void {
    let isHandedOut = false;
    const handOut = (): void => {
      const { recording, files, summary } = this.work?.contents ?? BLANK;
      const text = isHandedOut ? null : withFiles(recording, files);
      if (text !== null) download(summary.file_name, text);
      isHandedOut = true;
    };
    if (state.tasks > 0) setTimeout(handOut, A_MOMENT);
    update({ pane: "console" });
    void this.schedule.take(async () => {
      await this.becomeCurrent();
      handOut();
      await this.session?.ask({ kind: "describe_download" });
    });
  }

  /** The Stop button: it drops what waits for an answer, or else stops long work or a check. */
  interrupt(): void {
    const isWaiting = state.tasks === 0 && state.view?.is_waiting;
    if (isWaiting || !this.stop()) this.ask({ kind: "cancel" });
  }

  /** As Ctrl-C: it also puts the line aside, before it drops what is open. */
  escape(): void {
    if (state.tasks > 0 || this.box.isEmpty || state.view?.question !== null) this.interrupt();
    else {
      say(remark("faint", "The box is cleared. Up brings its text back."));
      this.setAside();
    }
  }

  /** Says whether anything was running. */
  stop(): boolean {
    this.stops += 1;
    const dropped = state.waiting.map(({ text }) => text);
    if (dropped.length > 0) {
      update({ waiting: [] });
      this.work?.remember(dropped);
      const words = "What you typed meanwhile was not run. Up brings it back.";
      void this.schedule.take(async () => say(remark("faint", words)));
    }
    return this.engine.stop();
  }

  private setAside(): void {
    this.work?.remember(this.box.clear());
  }

  private async begin(place: Place, work: Work, keepsScreen = false): Promise<void> {
    this.place = place;
    this.session = new Session(this.engine, work, place);
    update({ files: work.contents.files, saving: work.saving });
    const greeting = await this.session.begin();
    if (!greeting) return;
    if (work.contents.log.length === 0) work.set({ log: greeting });
    if (state.view) learnWords(state.view);
    if (keepsScreen) return;
    clearLog();
    say(...work.contents.log);
  }

  private async becomeCurrent(): Promise<void> {
    const { work, place, edits } = this;
    if (!work || !place) return;
    const sides = await work.staleSides();
    if (work.id === null) return;
    const isForked = work.id !== place.id;
    // A new session would drop the question, so the play catches up once that is answered.
    const isAsking = typeof state.view?.question === "string";
    if (isForked || (sides.includes("play") && !isAsking)) {
      const current = await Work.load(place.id);
      if (edits !== this.edits) return this.becomeCurrent();
      await this.begin(place, current, work.isBehind);
      if (edits === this.edits) current.restUntilChanged();
    } else if (sides.includes("code")) await this.catchUpWithCode();
    if (isForked) say(remark("warning", FORKED));
  }

  private async catchUpWithCode(): Promise<void> {
    const { work } = this;
    if (!work || !(await work.staleSides()).includes("code")) return;
    await work.catchUpWithCode();
    if (work === this.work) update({ files: work.contents.files });
  }

  private ask(request: PageRequest, isStillWanted = (): boolean => true): void {
    hideFallback();
    void this.schedule.take(async () => {
      await this.becomeCurrent();
      if (!isStillWanted()) return;
      const view = await this.session?.ask(request);
      if (view) await this.follow(view);
      this.keepDraft();
      // Another tab may have saved while this one worked.
      await this.becomeCurrent();
      if (view?.effects.elsewhere) this.goTo(view.effects.elsewhere);
    });
  }

  private async follow(view: View): Promise<void> {
    learnWords(view);
    this.box.indent(view.indent);
    const { opened } = view.effects;
    if (!opened) return;
    await this.code.takeIn([opened]);
    this.code.show(opened.name);
    if (view.homework) update({ check: "due", showsResults: true });
  }

  private saveFiles(files: CodeFile[]): void {
    const { work } = this;
    if (!work) return;
    this.edits += 1;
    work.set({ files });
    update({ files });
    void work.save().then(() => {
      if (work !== this.work) return;
      if (work.id !== this.place?.id) this.catchUp();
      if (work.saving !== state.saving) update({ saving: work.saving });
    });
  }

  /** An open block comes back after a reload as text in the box. */
  private keepDraft(): void {
    const draft = [state.view?.unfinished, this.box.text].filter((text) => text?.trim()).join("\n");
    if (this.work?.id) memorise(`draft ${this.work.id}`, draft);
  }
}
