// A worker of the teacher's. It is apart from the student's, and starts only when it is needed.

import { Queue } from "../dom";
import { Engine } from "../engine";
import type { Result } from "../helper";
import { remark } from "../lines";
import type { Part } from "../orders";
import type { LogLine, Picked, TeacherReply, TeacherRequest } from "../protocol";

/** Shorter work shows no bar. */
const SLOW = 200;

type ReplyTo<Request extends TeacherRequest> = Extract<TeacherReply, { kind: Request["kind"] }> &
  Pick<Part, "files">;

type Answer<Request extends TeacherRequest> = Result<ReplyTo<Request>, LogLine[]>;

/** Work that has gone on for a while. Its `share` is known once it has reported. */
export type Work = { share?: number } | undefined;

const STOPPED = { Err: [remark("warning", "Stopped.")] };

export class Office {
  /** Whether Stop was pressed during the latest request. */
  wasStopped = false;
  private readonly engine: Engine;
  private readonly turns = new Queue();
  private running: TeacherRequest | undefined;
  private readonly waiting = new Set<TeacherRequest>();

  constructor(
    module: ArrayBuffer,
    private readonly showWork: (work: Work) => void,
  ) {
    this.engine = new Engine(module, "teach");
  }

  pick(file: File, name?: string): Picked {
    return this.engine.pick(file, name);
  }

  stop(): void {
    this.wasStopped = this.engine.stop();
  }

  /** Earlier requests of its kind are stopped, or never begun. */
  askAgain<Request extends TeacherRequest>(request: Request): Promise<Answer<Request>> {
    for (const other of this.waiting) if (other.kind === request.kind) this.waiting.delete(other);
    if (this.running?.kind === request.kind) this.stop();
    return this.ask(request);
  }

  ask<Request extends TeacherRequest>(request: Request): Promise<Answer<Request>> {
    this.waiting.add(request);
    return this.turns.add(async () => {
      if (!this.waiting.delete(request)) return STOPPED;
      [this.running, this.wasStopped] = [request, false];
      const slow = setTimeout(() => this.showWork({}), SLOW);
      const ending = await this.engine.run<Answer<Request>>(request, 0, ({ share }) => {
        if (share === undefined) return;
        clearTimeout(slow);
        this.showWork({ share });
      });
      clearTimeout(slow);
      this.running = undefined;
      this.showWork(undefined);
      // Work that was cut short may look whole, as when a program seems to have run out of time.
      if (this.wasStopped) return STOPPED;
      if ("lost" in ending)
        return {
          Err: [
            remark("bad", "That was too much for the browser. Nothing that was loaded is lost."),
          ],
        };
      return "Ok" in ending.reply
        ? { Ok: { ...ending.reply.Ok, files: ending.part.files } }
        : ending.reply;
    });
  }
}
