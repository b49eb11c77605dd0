// Stands between a local file's page and the worker, so that Stop reaches a worker that is busy.
//
// A busy worker gets no messages, and shared memory needs headers that a file cannot have. But it can
// test whether an address still works. This relay makes one for each job, and revokes it for Stop.
// The page cannot do that itself: in Chromium, a worker may not load the addresses of a local file.
// In WebKit it may, and a local file's relay may not start a worker. There, and on a site, the page
// does without one.

import type { Order } from "./orders";
import { Stoppable } from "./stoppable";

const worker = new Stoppable((report) => postMessage(report));

self.onmessage = ({ data }: MessageEvent<Order>): void => worker.postMessage(data);
