// Stands between the page and the worker, so that Stop reaches a worker that is busy.
//
// A busy worker gets no messages, and shared memory needs headers that a file cannot have. But it can
// test whether an address still works. This relay makes one for each job, and revokes it for Stop.
// The page cannot do that itself: in Chromium, a worker may not load the addresses of a local file.

import type { Order, Relayed, Report } from "./orders";

let worker: Worker | undefined;
let token = "";

function addressOf(script: string): string {
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

self.onmessage = ({ data: order }: MessageEvent<Order>): void => {
  if (order.kind === "start") {
    worker = new Worker(addressOf(order.script));
    worker.onmessage = ({ data }: MessageEvent<Report>): void => postMessage(data);
    worker.onerror = (): void => postMessage({ kind: "crashed" } satisfies Report);
  }
  if (token) URL.revokeObjectURL(token);
  if (order.kind === "stop") return;
  token = addressOf("");
  worker?.postMessage({ ...order, token } satisfies Relayed);
};
