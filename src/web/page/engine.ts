// The worker, as the page sees it. It takes one order at a time.

import { element } from "./dom";
import type { Assistance, Job, LogLine, Memory, Order, Report, View } from "./protocol";

/** How long a stopped line runs again: enough for the quick commands before the slow one. */
export const PATIENCE = 100;

export interface Listener {
  show(lines: LogLine[]): void;
  progress(share: number): void;
}

export class Engine {
  /** As it was after the last job. A piece that has not changed is the same object. */
  memory: Memory = [];
  private readonly script = URL.createObjectURL(
    new Blob([element("worker", HTMLScriptElement).text], { type: "text/javascript" }),
  );
  private worker: Worker;
  private hear: (report: Report) => void = () => {};
  private running: Job | undefined;

  private constructor(private readonly module: WebAssembly.Module) {
    this.worker = this.spawn();
  }

  static async load(): Promise<Engine> {
    const packed = atob(element("module", HTMLScriptElement).text);
    const bytes = new Uint8Array(packed.length).map((_, at) => packed.charCodeAt(at));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Engine(await WebAssembly.compile(await new Response(unpacked).arrayBuffer()));
  }

  restore(memory: Memory): void {
    this.worker.onmessage = null;
    this.worker.terminate();
    this.memory = memory;
    this.worker = this.spawn();
  }

  /** Gives nothing if the work failed, and then the session is as it was. */
  async run(job: Job, listener: Listener): Promise<View | undefined> {
    this.running = job;
    const report = await this.ask({ kind: "job", job }, listener);
    this.running = undefined;
    if (report.kind !== "done") return undefined;
    this.memory = [...this.memory];
    for (const [index, piece] of report.changed) this.memory[index] = piece;
    return report.view;
  }

  async assist(text: string, before: string): Promise<Assistance | undefined> {
    const report = await this.ask({ kind: "assist", text, before });
    return report.kind === "assistance" ? report.assistance : undefined;
  }

  /**
   * A busy worker hears nothing, so it is ended. A new one starts the job again and interrupts
   * itself, which leaves the session as Ctrl-C does in a terminal. Says whether there was a job.
   */
  stop(): boolean {
    if (!this.running) return false;
    this.restore(this.memory);
    this.send({ kind: "job", job: { ...this.running, patience: PATIENCE } });
    return true;
  }

  private spawn(): Worker {
    const worker = new Worker(this.script);
    worker.onmessage = ({ data }: MessageEvent<Report>): void => this.hear(data);
    worker.onerror = (): void => this.hear({ kind: "crashed" });
    worker.postMessage({ kind: "start", module: this.module, memory: this.memory } satisfies Order);
    return worker;
  }

  private send(order: Order): void {
    this.worker.postMessage(order);
  }

  private ask(order: Order, listener?: Listener): Promise<Report> {
    return new Promise((resolve) => {
      this.hear = (report: Report): void => {
        if (report.kind === "lines") listener?.show(report.lines);
        else if (report.kind === "progress") listener?.progress(report.share);
        else {
          if (report.kind === "crashed") this.restore(this.memory);
          resolve(report);
        }
      };
      this.send(order);
    });
  }
}
