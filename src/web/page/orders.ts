// What passes between the page, the relay and the worker.

import type { LogLine } from "./protocol";

/** A picked file; or its bytes, for a worker that cannot read files; or null if the page cannot either. */
export type Readable = File | ArrayBuffer | null;

export interface Job {
  kind: "job";
  desk: "play" | "teach";
  request: string;
  columns: number;
  /** Those that have been picked since the last job. */
  files: Readable[];
}

interface Start {
  kind: "start";
  script: string;
  module: ArrayBuffer;
  /** For the worker to try whether it can read files. */
  sample: File;
}

export type Order = Start | Job | { kind: "stop" };

/** An order as the worker gets it. Its `token` is an address that Stop revokes. */
export type Relayed = Exclude<Order, { kind: "stop" }> & { token: string };

/** What a job has done since its last report. */
export interface Part {
  /** Whether the screen is cleared before the lines. */
  clears: boolean;
  lines: LogLine[];
  /** The start of the line after them, if that has changed. */
  unfinished?: string;
  recorded: string;
  /** Whether `recorded` begins the recording again. */
  isFresh: boolean;
  files: [string, Uint8Array<ArrayBuffer>][];
  share?: number;
}

export type Report =
  | { kind: "alive" }
  | { kind: "ready"; hearsStop: boolean; readsFiles: boolean }
  | { kind: "part"; part: Part }
  | { kind: "stopping" }
  | { kind: "done"; part: Part; reply: string }
  | { kind: "crashed" };
