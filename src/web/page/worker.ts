// Runs the session off the page's thread.

import { answer, assist, begin, initSync } from "../../../target/page/fairground.js";
import type { Job, Memory, Order, Report } from "./protocol";

/** WebAssembly's own unit of memory. */
const PIECE_BYTES = 65_536;

/** However slow the device, a stopped line gets this far before it is interrupted. */
const LEAST_POLLS = 16;

let memory: WebAssembly.Memory;
/** The memory as the page knows it. */
let reported: Memory = [];
let deadline: number | undefined;
let polls = 0;
let shownShare = 0;

function report(message: Report): void {
  postMessage(message);
}

const host = {
  show: (lines: string): void => report({ kind: "lines", lines: JSON.parse(lines) }),
  interrupted: (): boolean =>
    deadline !== undefined && ++polls > LEAST_POLLS && performance.now() > deadline,
  progress(share: number): void {
    if (Math.abs(share - shownShare) >= 0.005) {
      shownShare = share;
      report({ kind: "progress", share });
    }
  },
};
Object.assign(globalThis, { host });

function start(module: WebAssembly.Module, earlier: Memory): void {
  memory = initSync({ module }).memory;
  memory.grow(Math.max(0, earlier.length - memory.buffer.byteLength / PIECE_BYTES));
  for (const [index, piece] of earlier.entries()) {
    new Uint8Array(memory.buffer).set(piece, index * PIECE_BYTES);
  }
  reported = earlier;
}

function isSame(one: Uint8Array, other: Uint8Array): boolean {
  const left = new Int32Array(one.buffer, one.byteOffset, PIECE_BYTES / 4);
  const right = new Int32Array(other.buffer, other.byteOffset, PIECE_BYTES / 4);
  let at = 0;
  while (at < left.length && left[at] === right[at]) at += 1;
  return at === left.length;
}

function changedPieces(): Map<number, Uint8Array> {
  const changed = new Map<number, Uint8Array>();
  for (let index = 0; index < memory.buffer.byteLength / PIECE_BYTES; index += 1) {
    const piece = new Uint8Array(memory.buffer, index * PIECE_BYTES, PIECE_BYTES);
    const known = reported[index];
    if (!known || !isSame(known, piece)) {
      const copy = piece.slice();
      reported[index] = copy;
      changed.set(index, copy);
    }
  }
  return changed;
}

function work({ request, columns, bytes, beginning, patience }: Job): Report {
  deadline = patience === undefined ? undefined : performance.now() + patience;
  if (beginning) begin(JSON.stringify(beginning));
  const view = answer(JSON.stringify(request), bytes ?? new Uint8Array(), columns);
  return { kind: "done", view: JSON.parse(view), changed: changedPieces() };
}

self.onmessage = ({ data: order }: MessageEvent<Order>): void => {
  try {
    if (order.kind === "start") start(order.module, order.memory);
    else if (order.kind === "job") report(work(order.job));
    else report({ kind: "assistance", assistance: JSON.parse(assist(order.text, order.before)) });
  } catch {
    report({ kind: "crashed" });
  }
};
