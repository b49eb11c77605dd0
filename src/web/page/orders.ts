// What passes between the page, the relay and the worker.

import type { LogLine } from "./protocol";

export interface Job {
  kind: "job";
  desk: "play" | "teach";
  request: string;
  columns: number;
  /** Those that have been picked since the last job. */
  files: File[];
}

export type Order = { kind: "start"; script: string; module: ArrayBuffer } | Job | { kind: "stop" };

/** An order as the worker gets it. Its `token` is an address that Stop revokes. */
export type Relayed = Exclude<Order, { kind: "stop" }> & { token: string };

/** What a job has done since its last report. */
export interface Part {
  lines: LogLine[];
  recorded: string;
  /** Whether `recorded` begins the recording again. */
  isFresh: boolean;
  files: [string, Uint8Array<ArrayBuffer>][];
  share?: number;
}

export type Report =
  | { kind: "ready"; hearsStop: boolean }
  | { kind: "part"; part: Part }
  | { kind: "stopping" }
  | { kind: "done"; part: Part; reply: string }
  | { kind: "crashed" };
