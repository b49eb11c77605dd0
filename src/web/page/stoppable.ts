// Starts the worker, and gives each of its jobs an address that Stop revokes. `relay.ts` says why.

import type { Order, Relayed, Report } from "./orders";

function addressOf(script: string): string {
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

export class Stoppable {
  private worker: Worker | undefined;
  private token = "";
  private isStopped = false;

  constructor(private readonly hear: (report: Report) => void) {}

  postMessage(order: Order): void {
    if (order.kind === "start") {
      this.worker = new Worker(addressOf(order.script));
      this.worker.onmessage = ({ data }: MessageEvent<Report>): void => {
        // WebKit may go on serving an address that was revoked while the worker was loading it.
        if (this.isStopped) URL.revokeObjectURL(this.token);
        this.hear(data);
      };
      this.worker.onerror = (): void => this.hear({ kind: "crashed" });
    }
    URL.revokeObjectURL(this.token);
    this.isStopped = order.kind === "stop";
    if (order.kind === "stop") return;
    this.token = addressOf("");
    const copies =
      order.kind === "job" ? order.files.filter((file) => file instanceof ArrayBuffer) : [];
    this.worker?.postMessage({ ...order, token: this.token } satisfies Relayed, copies);
  }

  terminate(): void {
    URL.revokeObjectURL(this.token);
    this.worker?.terminate();
  }
}
