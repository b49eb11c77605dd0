// A worker, as the page sees it. It takes one job at a time.

import { element } from "./dom";
import { asJson } from "./helper";
import type { Job, Order, Part, Readable, Report } from "./orders";
import type { Picked } from "./protocol";
import { Stoppable } from "./stoppable";

/** A worker that has not heard Stop by then is ended. */
const PATIENCE = 4_000;
/** Firefox now and then never starts a worker's worker, and says nothing. It is then asked again. */
const FIRST_WAIT_FOR_A_WORKER = 1_500;

export class WorkerRefused extends Error {}

/** A job that crashed or was ended has no reply, and the next one gets a new worker. */
export type Ending<Reply> = { reply: Reply; part: Part } | { lost: "crashed" | "ended" };

/** The way to a worker. */
interface Link {
  postMessage(order: Order): void;
  terminate(): void;
}

type Connect = (hear: (report: Report) => void) => Link;

const throughRelay: Connect = (hear) => {
  const script = element("relay", HTMLScriptElement).text;
  // A local file's relay only works from a `data:` address.
  const relay = new Worker(`data:text/javascript,${encodeURIComponent(script)}`);
  relay.onmessage = ({ data }: MessageEvent<Report>): void => hear(data);
  relay.onerror = (): void => hear({ kind: "crashed" });
  return relay;
};

const directly: Connect = (hear) => new Stoppable(hear);

async function bytesOf(files: File[]): Promise<Readable[]> {
  const all: Readable[] = [];
  // One at a time, since a class can have more files than may be open at once.
  for (const file of files) all.push(await file.arrayBuffer().catch(() => null));
  return all;
}

export class Engine {
  private worker: Link | undefined;
  private ready: Promise<void> | undefined;
  private hear: (report: Report | { kind: "ended" }) => void = () => {};
  /** Otherwise Stop ends the worker. */
  hearsStop = false;
  private readsFiles = false;
  private isRunning = false;
  private watchdog = 0;
  private readonly files: File[] = [];
  private filesSent = 0;

  constructor(
    private readonly module: ArrayBuffer,
    private readonly desk: Job["desk"],
  ) {}

  /** Rust reads the file where it lies, and only as far as it needs, if the worker can read files. */
  pick(file: File, name = file.name): Picked {
    return { index: this.files.push(file) - 1, name, size: file.size };
  }

  /** A worker that is refused is not asked for again. */
  start(): Promise<void> {
    this.ready ??= this.findAWay().catch(() => Promise.reject(new WorkerRefused()));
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
        else if (report.kind === "crashed" || report.kind === "ended")
          resolve({ lost: report.kind });
      };
      const { worker, desk } = this;
      const job: Job = { kind: "job", desk, request: asJson(request), columns, files };
      if (this.readsFiles || files.length === 0) this.send(job);
      else void bytesOf(files).then((bytes) => worker?.postMessage({ ...job, files: bytes }));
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

  /** A worker's worker is unreliable in Firefox, and only a local file needs one. */
  private findAWay(): Promise<void> {
    if (location.protocol !== "file:") return this.connect(directly);
    return this.connect(throughRelay).catch(() => this.connect(directly));
  }

  private connect(way: Connect, wait = FIRST_WAIT_FOR_A_WORKER): Promise<void> {
    this.worker?.terminate();
    return new Promise((resolve, reject) => {
      const retry = setTimeout(() => resolve(this.connect(way, 2 * wait)), wait);
      this.hear = (report): void => {
        clearTimeout(retry);
        if (report.kind === "ready") {
          [this.hearsStop, this.readsFiles] = [report.hearsStop, report.readsFiles];
          resolve();
        } else if (report.kind !== "alive") reject();
      };
      // A worker that was ended may still have reports on their way.
      const worker = way((report) => {
        if (worker === this.worker) this.hear(report);
      });
      this.worker = worker;
      this.send({
        kind: "start",
        script: element("worker", HTMLScriptElement).text,
        module: this.module,
        sample: new File(["sample"], "sample"),
      });
    });
  }

  private discard(): void {
    this.worker?.terminate();
    [this.worker, this.ready, this.filesSent] = [undefined, undefined, 0];
  }

  private send(order: Order): void {
    this.worker?.postMessage(order);
  }
}
