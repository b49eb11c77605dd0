// What has been typed and shown, cut down to what a page can hold.

import type { LogLine } from "../protocol";
import { state, type Turn, update } from "../state";

/** The browser takes longer over each new line the more there are above it. */
const MOST_TURNS = 200;
const ON_SCREEN = { lines: 3_000, characters: 1_000_000 };
const SAVED = { lines: 150, characters: 50_000 };

type Room = typeof ON_SCREEN;

let turnsSoFar = 0;

/** As many of the last lines as fit. They are taken from the room. */
function fitting(lines: LogLine[], room: Room): LogLine[] {
  let first = lines.length;
  while (first > 0 && room.lines > 0 && room.characters > 0) {
    first -= 1;
    room.lines -= 1;
    for (const [, text] of lines[first]?.spans ?? []) room.characters -= text.length;
  }
  return first === 0 ? lines : lines.slice(first);
}

function trimmed(turns: Turn[]): Turn[] {
  const [room, kept]: [Room, Turn[]] = [{ ...ON_SCREEN }, []];
  for (const turn of turns.slice(-MOST_TURNS).reverse()) {
    const lines = fitting(turn.lines, room);
    if (lines.length > 0) kept.unshift(lines === turn.lines ? turn : { ...turn, lines });
  }
  return kept;
}

/** Gives the key under which a request's lines stand together. */
export function newTurn(): number {
  return ++turnsSoFar;
}

export function addLines(key: number, more: LogLine[], readsFromTop = false): void {
  if (more.length === 0) return;
  const earlier = state.turns.find((turn) => turn.key === key)?.lines ?? [];
  const others = state.turns.filter((turn) => turn.key !== key);
  update({ turns: trimmed([...others, { key, lines: [...earlier, ...more], readsFromTop }]) });
}

export function say(...lines: LogLine[]): void {
  addLines(newTurn(), lines);
}

export function clearLog(): void {
  update({ turns: [], unfinishedLine: "" });
}

export function worthSaving(lines: LogLine[]): LogLine[] {
  return fitting(lines, { ...SAVED });
}
