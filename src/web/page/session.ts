// A piece of work with its session in the worker. Each request is run, saved, and only then shown.

import { element } from "./dom";
import { download } from "./downloads";
import type { Ending, Engine } from "./engine";
import type { Result } from "./helper";
import { remark } from "./lines";
import { columns, say, Turn } from "./log";
import type { Part } from "./orders";
import type { LogLine, PageRequest, View } from "./protocol";
import type { Work } from "./work";

const LOST = {
  crashed:
    "That was too much for the browser. Your game is kept, and your variables are as they were before that line.",
  ended: "Stopped. Your game is kept, and your variables are as they were before that line.",
};
const TOO_LONG =
  "That line played more than can be saved, so all of it is undone. Look for a loop that never ends.";

/** What a session starts from where nothing is saved. */
export interface Setting {
  seed: string | null;
  assignment: string | null;
  player: string | null;
}

export interface Front {
  draw(view: View): void;
  /** The job has turned out to be long. */
  waits(): void;
}

const bar = element("progress", HTMLProgressElement);

export class Session {
  view: View | undefined;

  constructor(
    private readonly engine: Engine,
    readonly work: Work,
    private readonly setting: Setting,
    private readonly front: Front,
  ) {}

  /** Makes the session from what is saved. Gives its greeting, unless it cannot be made. */
  async begin(): Promise<LogLine[] | undefined> {
    const { recording, variables } = this.work;
    const random = crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
    const beginning = { ...this.setting, recording, variables: [...variables], random };
    const parts: Part[] = [];
    const ending = await this.run({ kind: "begin", beginning }, (part) => parts.push(part));
    this.view = undefined;
    if ("lost" in ending || "Err" in ending.reply) {
      const why =
        "lost" in ending ? "the browser gave up on it" : "Err" in ending.reply && ending.reply.Err;
      return void say(
        remark(
          "bad",
          `This work is still saved, but is not open: ${why}. My work can download it, or start new work.`,
        ),
      );
    }
    parts.push(ending.part);
    this.work.setRecording(parts.map(({ recorded }) => recorded).join(""));
    this.conclude(ending.reply.Ok);
    this.front.draw(ending.reply.Ok);
    return parts.flatMap(({ lines }) => lines);
  }

  async ask(request: PageRequest): Promise<View | undefined> {
    if (!this.view && !(await this.begin())) return undefined;
    const [turn, before] = [new Turn(), this.work.recording];
    let shown = Promise.resolve();
    const ending = await this.run(request, (part) => {
      if (part.lines.length === 0 && !part.recorded) return;
      this.work.add(part);
      shown = this.work.save().then(() => turn.add(part.lines));
    });
    await shown;
    if ("lost" in ending) return this.goBack(turn, LOST[ending.lost]);
    if ("Err" in ending.reply) return this.goBack(turn, ending.reply.Err);
    const {
      reply: { Ok: view },
      part,
    } = ending;
    if (view.effects.is_too_long) {
      this.work.setRecording(before);
      return this.goBack(turn, TOO_LONG);
    }
    this.work.add(part);
    this.conclude(view);
    await this.work.save();
    this.front.draw(view);
    if (view.effects.clears_screen) turn.clearEarlier();
    turn.add(part.lines, view.effects.reads_from_top);
    for (const [name, bytes] of part.files) download(name, bytes);
    return view;
  }

  private async goBack(turn: Turn, why: string): Promise<undefined> {
    const lines = [remark("bad", why)];
    this.work.add({ lines, recorded: "", isFresh: false });
    await this.begin();
    await this.work.save();
    return void turn.add(lines);
  }

  private conclude(view: View): void {
    this.view = view;
    this.work.update(view);
  }

  private async run(
    request: PageRequest,
    listen: (part: Part) => void,
  ): Promise<Ending<Result<View>>> {
    let reports = 0;
    const ending = await this.engine.run<Result<View>>(request, columns(), (part) => {
      if (++reports === 2) {
        bar.hidden = false;
        this.front.waits();
      }
      if (part.share !== undefined) bar.value = part.share;
      listen(part);
    });
    bar.hidden = true;
    bar.removeAttribute("value");
    return ending;
  }
}
