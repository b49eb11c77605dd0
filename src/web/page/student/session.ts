// A piece of work with its session in the worker. Each request is run, saved, and only then shown.

import { download } from "../downloads";
import type { Ending, Engine } from "../engine";
import type { Result } from "../helper";
import { remark } from "../lines";
import type { Part } from "../orders";
import type { CodeFile, LogLine, PageMessage, PageRequest, View } from "../protocol";
import { state, update } from "../state";
import { columns } from "../views/log";
import { addLines, clearLog, newTurn, say } from "./log";
import type { Work } from "./work";

const KEPT = "Your code and your game are kept, and your variables are as they were before.";
const GROWTH = "Look for a list or a text that grows without end.";
const LOST = {
  crashed: `That was too much for the browser. ${GROWTH} ${KEPT}`,
  ended: `Stopped. ${KEPT}`,
};
const UNCHECKED = "The goals are not checked, since that filled the browser's memory.";
const TOO_LONG =
  "That line played more than can be saved, so all of it is undone. Look for a loop that never ends.";

/** What a session starts from where nothing is saved. */
export interface Setting {
  seed: string | null;
  assignment: string | null;
  player: string | null;
}

function show(turn: number, { clears, lines, unfinished }: Part, readsFromTop = false): void {
  if (clears) clearLog();
  addLines(turn, lines, readsFromTop);
  if (unfinished !== undefined) update({ unfinishedLine: unfinished });
}

export class Session {
  private isOpen = false;

  constructor(
    private readonly engine: Engine,
    readonly work: Work,
    private readonly setting: Setting,
  ) {}

  /** Makes the session from what is saved. Gives its greeting, unless it cannot be made. */
  async begin(): Promise<LogLine[] | undefined> {
    const { recording, variables, files } = this.work.contents;
    const random = crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
    const { seed, assignment, player } = this.setting;
    const beginning = { seed, assignment, player, recording, variables: [...variables], random };
    const parts: Part[] = [];
    const request: PageRequest = { kind: "begin", beginning };
    const ending = await this.run({ request, files }, (part) => parts.push(part));
    if ("lost" in ending) return this.refuse("the browser gave up on it");
    if ("Err" in ending.reply) return this.refuse(ending.reply.Err);
    parts.push(ending.part);
    const view = ending.reply.Ok;
    this.isOpen = true;
    this.work.set({ recording: parts.map(({ recorded }) => recorded).join("") });
    // What was typed meanwhile is newer.
    if (view.effects.files && this.work.contents.files === files)
      this.work.set({ files: view.effects.files });
    this.work.update(view);
    update({
      files: this.work.contents.files,
      checked: null,
      check: view.homework ? "due" : "done",
    });
    this.publish(view, files);
    return parts.flatMap(({ lines }) => lines);
  }

  async ask(request: PageRequest): Promise<View | undefined> {
    if (!this.isOpen && !(await this.begin())) return undefined;
    const [turn, { recording: before, files }] = [newTurn(), this.work.contents];
    let shown = Promise.resolve();
    const ending = await this.run({ request, files }, (part) => {
      this.work.add(part);
      shown = this.work.save().then(() => show(turn, part));
    });
    await shown;
    if ("lost" in ending) {
      const isUnchecked = request.kind === "check" && ending.lost === "crashed";
      return this.goBack(turn, isUnchecked ? UNCHECKED : LOST[ending.lost]);
    }
    if ("Err" in ending.reply) return this.goBack(turn, ending.reply.Err);
    const [view, { part }] = [ending.reply.Ok, ending];
    if (view.effects.is_too_long) {
      this.work.set({ recording: before });
      return this.goBack(turn, TOO_LONG);
    }
    this.work.add(part);
    this.work.update(view);
    await this.work.save();
    this.publish(view, files);
    show(turn, { ...part, unfinished: "" }, view.effects.reads_from_top);
    for (const [name, bytes] of part.files) download(name, bytes);
    return view;
  }

  private refuse(why: string): undefined {
    this.isOpen = false;
    update({ view: null, check: "done" });
    const ways = "My work can download it, or start new work.";
    say(remark("bad", `This work is still saved, but is not open: ${why}. ${ways}`));
    return undefined;
  }

  private async goBack(turn: number, why: string): Promise<undefined> {
    const lines = [remark("bad", why)];
    this.work.add({ clears: false, lines, recorded: "", isFresh: false });
    await this.begin();
    await this.work.save();
    update({ unfinishedLine: "" });
    addLines(turn, lines);
    return undefined;
  }

  /** `files` are those that the request brought along. */
  private publish(view: View, files: CodeFile[]): void {
    update({
      view,
      saving: this.work.saving,
      failures: { all: view.failures, files },
      checked: view.effects.is_checked ? files : state.checked,
    });
  }

  private async run(
    message: PageMessage,
    listen: (part: Part) => void,
  ): Promise<Ending<Result<View>>> {
    let reports = 0;
    const ending = await this.engine.run<Result<View>>(message, columns(), (part) => {
      // A check gives way to any request, so nothing has to wait for it.
      if (++reports >= 2 && message.request.kind !== "check")
        update({ progress: { share: part.share ?? state.progress?.share } });
      listen(part);
    });
    update({ progress: null });
    return ending;
  }
}
