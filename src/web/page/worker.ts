// Runs a desk's requests off the page's thread.

import { initSync, play, teach } from "../../../target/page/fairground.js";
import type { Part, Readable, Relayed, Report } from "./orders";

declare function importScripts(address: string): void;
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** How often long work reports, and looks for Stop. */
const INTERVAL = 100;
const BLOCK_BYTES = 1 << 16;
const MOST_BLOCKS = 256;

const files: Readable[] = [];
const blocks = new Map<string, Uint8Array>();
let part = emptyPart();
/** Empty while Stop cannot be heard. */
let token = "";
let hearsStop = false;
let isStopped = false;
let due = 0;

function emptyPart(): Part {
  return { clears: false, lines: [], recorded: "", isFresh: false, files: [] };
}

function report(message: Report): void {
  postMessage(message);
  part = emptyPart();
}

function works(address: string): boolean {
  try {
    importScripts(address);
    return true;
  } catch {
    return false;
  }
}

/** In WebKit, the workers of a local file cannot. */
function canRead(file: File): boolean {
  try {
    return new FileReaderSync().readAsArrayBuffer(file).byteLength === file.size;
  } catch {
    return false;
  }
}

/** Each read of a picked file is slow, and a zip is read in many small pieces. */
function block(file: number, start: number): Uint8Array {
  const source = files[file];
  if (!source) throw new Error("the file cannot be read");
  if (source instanceof ArrayBuffer)
    return new Uint8Array(source).subarray(start, start + BLOCK_BYTES);
  const key = `${file} ${start}`;
  const piece = (): Blob => source.slice(start, start + BLOCK_BYTES);
  const bytes = blocks.get(key) ?? new Uint8Array(new FileReaderSync().readAsArrayBuffer(piece()));
  if (blocks.size >= MOST_BLOCKS) blocks.clear();
  blocks.set(key, bytes);
  return bytes;
}

const host = {
  show: (lines: string): void => void part.lines.push(...JSON.parse(lines)),
  show_unfinished(text: string): void {
    part.unfinished = text;
  },
  clear_screen(): void {
    part = { ...part, clears: true, lines: [], unfinished: "" };
  },
  record(text: string, isFresh: boolean): void {
    part.recorded = isFresh ? text : part.recorded + text;
    part.isFresh ||= isFresh;
  },
  progress(share: number): void {
    part.share = share;
  },
  download: (name: string, bytes: Uint8Array): void => void part.files.push([name, bytes.slice()]),
  interrupted(): boolean {
    if (isStopped || performance.now() < due) return isStopped;
    report({ kind: "part", part });
    isStopped = token !== "" && !works(token);
    if (isStopped) report({ kind: "stopping" });
    due = performance.now() + INTERVAL;
    return isStopped;
  },
  now: (): number => (performance.timeOrigin + performance.now()) / 1000,
  set_stopped(stopped: boolean): void {
    // A revoked address stays so.
    if (isStopped) token = "";
    isStopped = stopped;
  },
  read(file: number, position: number, buffer: Uint8Array): number {
    try {
      const within = position % BLOCK_BYTES;
      const bytes = block(file, position - within).subarray(within, within + buffer.length);
      buffer.set(bytes);
      return bytes.length;
    } catch {
      return -1;
    }
  },
};
Object.assign(globalThis, { host });

self.onmessage = ({ data: order }: MessageEvent<Relayed>): void => {
  try {
    if (order.kind === "start") {
      report({ kind: "alive" });
      initSync({ module: order.module });
      hearsStop = works(order.token);
      report({ kind: "ready", hearsStop, readsFiles: canRead(order.sample) });
      return;
    }
    for (const file of order.files) files.push(file);
    [token, isStopped, due] = [hearsStop ? order.token : "", false, performance.now() + INTERVAL];
    const reply = order.desk === "play" ? play(order.request, order.columns) : teach(order.request);
    report({ kind: "done", part, reply });
  } catch {
    report({ kind: "crashed" });
  }
};
