// What has been typed and shown.

import { drawn, element, make } from "./dom";
import type { LogLine, Span } from "./protocol";

const MOST_LINES = 3_000;
const MOST_CHARACTERS = 1_000_000;
const LINES_TO_READ = 80;
const WIDEST = 100;

const log = element("log", HTMLDivElement);
const ruler = element("ruler", HTMLDivElement);

export function columns(): number {
  const character = ruler.children[0]?.getBoundingClientRect().width ?? 0;
  return Math.min(WIDEST, Math.floor(ruler.clientWidth / (character / 100)) || WIDEST);
}

export function remark(role: string, text: string): LogLine {
  return { typed: false, spans: [[role, text]] };
}

function size({ spans }: LogLine): number {
  return spans.reduce((sum, [, text]) => sum + text.length, 0);
}

/** The lines of one request. They stay out of sight until `reveal`. */
export class Turn {
  lines: LogLine[] = [];
  private frame = 0;
  private readonly node = make("div", "turn");

  add(lines: LogLine[]): void {
    this.lines.push(...lines);
    for (const { typed, spans } of lines) {
      this.node.append(make("div", typed ? "line typed" : "line", ...spans.map(drawn)));
    }
    cancelAnimationFrame(this.frame);
    if (this.node.isConnected) this.frame = requestAnimationFrame(() => this.reveal());
  }

  clear(): void {
    this.lines = [];
    this.node.replaceChildren();
    this.node.remove();
  }

  reveal(): void {
    if (this.lines.length === 0) return;
    if (!this.node.isConnected) {
      log.append(this.node);
      dropOldest();
    }
    // Prose is read from its top. Of a long run, or one with dice or an error, the end matters.
    const isEvent = ([role, text]: Span): boolean => role === "dice" || text === "error: ";
    const isProse =
      this.lines.length <= LINES_TO_READ && !this.lines.some(({ spans }) => spans.some(isEvent));
    log.scrollTop = isProse ? this.node.offsetTop - ruler.offsetTop : log.scrollHeight;
  }
}

function dropOldest(): void {
  const isFull = (): boolean =>
    log.querySelectorAll(".line").length > MOST_LINES || log.textContent.length > MOST_CHARACTERS;
  while (log.children.length > 1 && isFull()) log.children[0]?.remove();
}

export function showEarlier(lines: LogLine[]): void {
  const turn = new Turn();
  turn.add(lines);
  turn.reveal();
}

export function scrollToEnd(): void {
  log.scrollTop = log.scrollHeight;
}

/** As many of the last lines as are worth saving. */
export function lastOf(lines: LogLine[]): LogLine[] {
  const kept = lines.slice(-MOST_LINES / 10);
  let characters = kept.reduce((sum, line) => sum + size(line), 0);
  return kept.filter((line) => {
    characters -= size(line);
    return characters < MOST_CHARACTERS / 10;
  });
}
