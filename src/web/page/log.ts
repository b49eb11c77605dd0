// What has been typed and shown.

import { element, make } from "./dom";
import { drawnLine } from "./lines";
import type { LogLine } from "./protocol";

/** The browser takes longer over each new line the more there are above it. */
const MOST_TURNS = 200;
const MOST_LINES = 3_000;
const MOST_CHARACTERS = 1_000_000;
const WIDEST = 100;

const log = element("log", HTMLDivElement);
const ruler = element("ruler", HTMLDivElement);
let shown: { node: HTMLElement; lines: number; characters: number }[] = [];
let isAtEnd = true;

export function columns(): number {
  const character = ruler.children[0]?.getBoundingClientRect().width ?? 0;
  return Math.min(WIDEST, Math.floor(ruler.clientWidth / (character / 100)) || WIDEST);
}

function size(lines: LogLine[]): number {
  return lines.flatMap(({ spans }) => spans).reduce((sum, [, text]) => sum + text.length, 0);
}

function dropOldest(): void {
  const total = (of: "lines" | "characters"): number =>
    shown.reduce((sum, turn) => sum + turn[of], 0);
  while (
    shown.length > 1 &&
    (shown.length > MOST_TURNS ||
      total("lines") > MOST_LINES ||
      total("characters") > MOST_CHARACTERS)
  ) {
    shown.shift()?.node.remove();
  }
}

/** The lines of one request. */
export class Turn {
  private readonly entry = { node: make("div", "turn"), lines: 0, characters: 0 };

  /** Help and a game's result are read from the top. Of anything else the end matters, as with a scene's clue. */
  add(lines: LogLine[], readsFromTop = false): void {
    const { entry } = this;
    if (lines.length > 0 && !entry.node.isConnected) {
      log.append(entry.node);
      shown.push(entry);
    }
    entry.node.append(...lines.map(drawnLine));
    entry.lines += lines.length;
    entry.characters += size(lines);
    dropOldest();
    isAtEnd = !readsFromTop;
    const top = entry.node.querySelector<HTMLElement>(".line:has(.heading)") ?? entry.node;
    log.scrollTop = readsFromTop ? top.offsetTop - ruler.offsetTop : log.scrollHeight;
  }

  clearEarlier(): void {
    for (const earlier of shown) if (earlier !== this.entry) earlier.node.remove();
    shown = shown.filter((entry) => entry === this.entry);
  }
}

export function say(...lines: LogLine[]): void {
  new Turn().add(lines);
}

export function clearLog(): void {
  log.replaceChildren();
  shown = [];
}

/** As many of the last lines as are worth saving. */
export function lastOf(lines: LogLine[]): LogLine[] {
  const kept = lines.slice(-MOST_LINES / 20);
  let characters = size(kept);
  return kept.filter((line) => {
    characters -= size([line]);
    return characters < MOST_CHARACTERS / 20;
  });
}

export function onOffer(take: (command: string) => void): void {
  log.onclick = ({ target }: MouseEvent): void => {
    if (target instanceof HTMLElement && target.matches(".offer")) take(target.textContent);
  };
}

// A rotation, a keyboard or more buttons must not hide the latest lines.
for (const name of ["wheel", "touchmove", "keydown"]) {
  log.addEventListener(
    name,
    () => {
      isAtEnd = false;
    },
    { passive: true },
  );
}
new ResizeObserver(() => {
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}).observe(log);
