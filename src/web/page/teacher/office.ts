// The teacher's worker. It is apart from the student's, and starts only when it is needed.

import { element, Queue, show } from "../dom";
import { download } from "../downloads";
import { Engine } from "../engine";
import type { Result } from "../helper";
import { remark } from "../lines";
import type { LogLine, TeacherReply, TeacherRequest } from "../protocol";

const LOST = {
  crashed: "That was too much for the browser. Nothing that was loaded is lost.",
  ended: "Stopped.",
};

type ReplyTo<Request extends TeacherRequest> = Extract<TeacherReply, { kind: Request["kind"] }>;

const bar = element("marking-progress", HTMLProgressElement);

export class Office {
  readonly engine: Engine;
  /** Whether Stop was pressed during the latest request. */
  wasStopped = false;
  private readonly turns = new Queue();

  constructor(module: ArrayBuffer) {
    this.engine = new Engine(module, "teach");
    element("stop-marking", HTMLButtonElement).onclick = (): void => {
      this.wasStopped = this.engine.stop();
    };
  }

  ask<Request extends TeacherRequest>(
    request: Request,
  ): Promise<Result<ReplyTo<Request>, LogLine[]>> {
    return this.turns.add(async () => {
      this.wasStopped = false;
      const slow = setTimeout(() => show("working", true), 200);
      const ending = await this.engine.run<Result<ReplyTo<Request>, LogLine[]>>(
        request,
        0,
        ({ share }) => {
          if (share !== undefined) bar.value = share;
        },
      );
      clearTimeout(slow);
      show("working", false);
      bar.removeAttribute("value");
      if ("lost" in ending) return { Err: [remark("bad", LOST[ending.lost])] };
      for (const [name, bytes] of ending.part.files) download(name, bytes);
      return this.wasStopped && "Err" in ending.reply
        ? { Err: [remark("warning", LOST.ended)] }
        : ending.reply;
    });
  }
}
