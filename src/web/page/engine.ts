// A worker, as the page sees it. It takes one job at a time.

import { element } from "./dom";
import { asJson } from "./helper";
import type { Job, Order, Part, Report } from "./orders";
import type { Picked } from "./protocol";

/** A worker that has not heard Stop by then is ended. */
const PATIENCE = 4_000;

export class WorkerRefused extends Error {}

/** A job that crashed or was ended has no reply, and the next one gets a new worker. */
export type Ending<Reply> = { reply: Reply; part: Part } | { lost: "crashed" | "ended" };

function relayAddress(): string {
  const script = element("relay", HTMLScriptElement).text;
  // A site's policy seldom allows `data:`, and a local file's relay only works with it.
  return location.protocol === "file:"
    ? `data:text/javascript,${encodeURIComponent(script)}`
    : URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

export class Engine {
  private worker: Worker | undefined;
  private ready: Promise<void> | undefined;
  private hear: (report: Report | { kind: "ended" }) => void = () => {};
  private hearsStop = false;
  private isRunning = false;
  private watchdog = 0;
  private readonly files: File[] = [];
  private filesSent = 0;

  constructor(
    private readonly module: ArrayBuffer,
    private readonly desk: Job["desk"],
  ) {}

  /** Rust reads the file where it lies, and only as far as it needs. */
  pick(file: File, name = file.name): Picked {
    return { index: this.files.push(file) - 1, name, size: file.size };
  }

  /** A worker that is refused is not asked for again. */
  start(): Promise<void> {
    this.ready ??= new Promise<void>((resolve, reject) => {
      this.hear = (report): void => {
        this.hearsStop = report.kind === "ready" && report.hearsStop;
        if (report.kind === "ready") resolve();
        else reject();
      };
      this.worker = new Worker(relayAddress());
      this.worker.onmessage = ({ data }: MessageEvent<Report>): void => this.hear(data);
      this.worker.onerror = (): void => this.hear({ kind: "crashed" });
      this.send({
        kind: "start",
        script: element("worker", HTMLScriptElement).text,
        module: this.module,
      });
    }).catch(() => Promise.reject(new WorkerRefused()));
    return this.ready;
  }

  async run<Reply>(
    request: object,
    columns: number,
    listen: (part: Part) => void,
  ): Promise<Ending<Reply>> {
    await this.start();
    this.isRunning = true;
    const files = this.files.slice(this.filesSent);
    this.filesSent = this.files.length;
    const ending = await new Promise<Ending<Reply>>((resolve) => {
      this.hear = (report): void => {
        if (report.kind === "part") listen(report.part);
        else if (report.kind === "stopping") clearTimeout(this.watchdog);
        else if (report.kind === "done")
          resolve({ reply: JSON.parse(report.reply), part: report.part });
        else if (report.kind !== "ready") resolve({ lost: report.kind });
      };
      this.send({ kind: "job", desk: this.desk, request: asJson(request), columns, files });
    });
    this.isRunning = false;
    clearTimeout(this.watchdog);
    if ("lost" in ending) this.discard();
    return ending;
  }

  /** Interrupts the job as Ctrl-C does in a terminal. Says whether there was one. */
  stop(): boolean {
    if (!this.isRunning) return false;
    this.send({ kind: "stop" });
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.hear({ kind: "ended" }), this.hearsStop ? PATIENCE : 0);
    return true;
  }

  private discard(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    [this.worker, this.ready, this.filesSent] = [undefined, undefined, 0];
  }

  private send(order: Order): void {
    this.worker?.postMessage(order);
  }
}
