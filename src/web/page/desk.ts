// The student's desk: one piece of work, and the controls that act on it.

import { CommandBox } from "./command-box";
import { Moves, showOffers, showStatus } from "./dock";
import { element, onPress, Queue, show, write } from "./dom";
import { download, hideFallback } from "./downloads";
import { Editor } from "./editor";
import type { Engine } from "./engine";
import { flagOutdated, showGoals } from "./goals";
import { learnWords } from "./helper";
import { remark } from "./lines";
import { clearLog, onOffer, say } from "./log";
import { showPane } from "./panes";
import type { Elsewhere, PageRequest, View } from "./protocol";
import { Session, type Setting } from "./session";
import { memorise, recall } from "./tabs";
import { Work } from "./work";

const WARNINGS = {
  saved: "",
  failed:
    "This browser cannot save your work, so closing or reloading the page, or opening other work, would lose it. Download recording keeps your game and the code that you have run.",
  "without variables":
    "Your game and code are saved, but this browser has no room for your variables. Set the large ones to None.",
};
const FORKED =
  "Another tab changed this work at the same moment. What this tab did last is kept in My work, as a copy.";

/** Work without an id is a teacher's trial. A `recording` takes the place of the saved one. */
export interface Place extends Setting {
  id: string | null;
  recording?: string;
  /** Whether to keep it even before it is played, since the address could not make it again. */
  isWanted?: boolean;
}

const stopButton = element("stop", HTMLButtonElement);

export class Desk {
  private session: Session | undefined;
  private place: Place | undefined;
  private readonly turns = new Queue();
  private tasks = 0;
  /** Lines that were typed during long work. Stop takes them back. */
  private waiting: { text: string }[] = [];
  private readonly editor = new Editor(
    (code) => this.saveCode(code),
    () => this.runCode(),
  );
  private readonly moves = new Moves((command) => this.press(command));
  readonly box = new CommandBox({
    submit: (text) => this.type(text),
    typed: () => this.keepDraft(),
    history: () => this.work?.history ?? [],
    offer: showOffers,
  });

  constructor(
    private readonly engine: Engine,
    private readonly goTo: (elsewhere: Elsewhere) => void,
  ) {
    stopButton.onclick = (): void => void (this.stop() || this.ask({ kind: "cancel" }));
    onPress("run-code", () => this.runCode());
    onPress("download", () => this.download());
    onPress("download-code", () => this.downloadCode());
    onOffer((command) => {
      this.setAside();
      this.box.set(command);
      this.box.focus();
    });
  }

  get work(): Work | undefined {
    return this.session?.work;
  }

  /** The work in hand stays saved as it is. */
  open(place: Place): Promise<void> {
    this.stop();
    return this.inTurn(async () => {
      await this.work?.save();
      this.box.clear();
      await this.load(place, true);
      this.box.set(this.box.text || recall(`draft ${place.id}`));
      showPane(this.session?.view?.homework ? "goals" : "play");
    });
  }

  /** Takes what another tab has saved. */
  catchUp(): void {
    if (this.tasks === 0) void this.turns.add(() => this.becomeCurrent());
  }

  openFiles(files: File[]): void {
    // A script's helpers are opened before it.
    const isHelper = (file: File): number => Number(file.name.startsWith("_"));
    for (const file of files.sort((one, other) => isHelper(other) - isHelper(one))) {
      this.ask({ kind: "open", file: this.engine.pick(file) });
    }
    showPane("play");
  }

  /** As Ctrl-C: stops long work, or else puts the line aside, or else drops what is open. */
  escape(): void {
    if (this.stop()) return;
    if (this.box.isEmpty) this.ask({ kind: "cancel" });
    else say(remark("faint", "The box is cleared. Up brings its text back."));
    this.setAside();
  }

  /** Says whether anything was running. */
  stop(): boolean {
    const dropped = this.waiting.splice(0).map(({ text }) => text);
    this.work?.remember(dropped);
    this.showWaiting();
    if (dropped.length > 0)
      void this.inTurn(async () =>
        say(remark("faint", "What you typed meanwhile was not run. Up brings it back.")),
      );
    return this.engine.stop();
  }

  private setAside(): void {
    this.work?.remember(this.box.clear());
  }

  private async load(place: Place, isOther: boolean): Promise<void> {
    const work = await Work.load(place.id);
    if (place.recording) work.adopt(place.recording);
    if (place.isWanted) work.keep();
    this.place = { ...place, recording: undefined, isWanted: false };
    this.session = new Session(this.engine, work, place, {
      draw: (view) => this.draw(view),
      waits: () => this.moves.rest(),
    });
    if (isOther) {
      this.editor.open(work.code ?? "");
      hideFallback();
      clearLog();
    } else if (work.code !== null) this.editor.replace(work.code);
    const greeting = await this.session.begin();
    if (!greeting) return this.moves.show([]);
    await work.save();
    clearLog();
    if (work.log.length === 0) work.log = greeting;
    say(...work.log);
    this.showSaving();
  }

  private async becomeCurrent(): Promise<void> {
    const { work, place } = this;
    const side = await work?.staleSide();
    if (!work || !place || work.id === null) return;
    const isForked = work.id !== place.id;
    if (side === "play" || isForked) await this.load(place, false);
    else if (side === "code") {
      await work.catchUpWithCode();
      this.editor.replace(work.code ?? this.editor.code);
      flagOutdated(this.editor.code);
    }
    if (isForked) say(remark("warning", FORKED));
    this.showSaving();
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    const count = (more: number): void => {
      this.tasks += more;
      element("entry", HTMLElement).dataset.waiting = String(this.tasks);
      const hadFocus = document.activeElement === stopButton;
      stopButton.disabled = this.tasks === 0 && !this.session?.view?.is_waiting;
      if (hadFocus && stopButton.disabled) this.box.focus();
    };
    count(1);
    return this.turns.add(task).finally(() => count(-1));
  }

  private ask(request: PageRequest, isStillWanted = (): boolean => true): void {
    hideFallback();
    void this.inTurn(async () => {
      if (!isStillWanted()) return;
      await this.becomeCurrent();
      const view = await this.session?.ask(request);
      this.keepDraft();
      // Another tab may have saved while this one worked.
      await this.becomeCurrent();
      if (view?.effects.elsewhere) this.goTo(view.effects.elsewhere);
    });
  }

  private type(text: string): void {
    const line = { text };
    if (this.tasks > 0) this.waiting.push(line);
    const isQueued = this.waiting.includes(line);
    this.showWaiting();
    this.ask({ kind: "submit", text }, () => {
      const isWanted = !isQueued || this.waiting.includes(line);
      this.waiting = this.waiting.filter((other) => other !== line);
      this.showWaiting();
      return isWanted;
    });
  }

  private press(command: string): void {
    showPane("play");
    this.type(command);
  }

  private runCode(): void {
    this.ask({ kind: "run_code", code: this.editor.code });
  }

  private download(): void {
    showPane("play");
    this.ask({ kind: "download", code: this.editor.code });
  }

  private downloadCode(): void {
    const [{ code }, name] = [this.editor, this.work?.summary.file_name ?? ""];
    if (code.trim()) download(name.replace(/jsonl$/, "fair"), code);
    else say(remark("warning", "My code is empty, so there is nothing to download."));
  }

  private saveCode(code: string): void {
    const { work } = this;
    flagOutdated(code);
    work?.setCode(code);
    void work?.save().then(() => (work.id === this.place?.id ? this.showSaving() : this.catchUp()));
  }

  /** An open block comes back after a reload as text in the box. */
  private keepDraft(): void {
    const draft = [this.session?.view?.unfinished, this.box.text]
      .filter((text) => text?.trim())
      .join("\n");
    if (this.work?.id) memorise(`draft ${this.work.id}`, draft);
  }

  private showWaiting(): void {
    write("waiting", `Waiting to run: ${this.waiting.map(({ text }) => text).join("; ")}`);
    show("waiting", this.waiting.length > 0);
  }

  private showSaving(): void {
    const warning = WARNINGS[this.work?.saving ?? "saved"];
    if (warning !== element("unsaved", HTMLElement).textContent) write("unsaved", warning);
    show("unsaved", warning !== "");
  }

  private draw(view: View): void {
    const { starter, problems } = view.effects;
    learnWords(view);
    showStatus(view.label);
    this.box.indent(view.indent);
    this.moves.show(view.moves);
    showGoals(view.homework, {
      type: (command) => this.press(command),
      writeFunction: (firstLine) => {
        showPane("code");
        this.editor.goTo(firstLine);
      },
    });
    if (starter !== null && this.work?.code === null) this.editor.replace(starter);
    flagOutdated(this.editor.code);
    if (problems) this.editor.showFailures(problems);
    // The answer to `input` goes in the box, wherever the code was run from.
    if (view.is_waiting && view.moves.length === 0) this.box.focus();
    this.showSaving();
  }
}
