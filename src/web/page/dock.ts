// What stands around the text box: the status line, the next moves, and what Tab offers.

import { button, element, make } from "./dom";
import type { Button } from "./protocol";

/** The second tap of a double tap comes within this time. */
const DOUBLE_TAP = 500;

const status = element("status", HTMLParagraphElement);
const row = element("moves", HTMLDivElement);
const offers = element("offers", HTMLDivElement);

export function showStatus(label: string): void {
  const text = label.replace(/ ?> $/, "").trim();
  if (text === status.textContent) return;
  const parts = text.split(/( \| )/);
  status.replaceChildren(...parts.map((part, at) => make("span", at % 2 ? "bar" : "part", part)));
}

export function showOffers(words: string[], take: (word: string) => void): void {
  const buttons = words.map((word) => button(word.trim(), () => take(word)));
  for (const made of buttons) made.tabIndex = -1;
  offers.replaceChildren(...buttons);
}

function faces(moves: Button[]): string {
  return JSON.stringify(moves.map(({ command, note }) => [command, note]));
}

/** After a tap the buttons rest for a moment, unless the same one may well be wanted again. */
export class Moves {
  private moves: Button[] = [];
  private pressed: { move: Button; at: number; hadFocus: boolean } | undefined;
  private isResting = false;
  private timer = 0;

  constructor(private readonly type: (command: string) => void) {}

  show(moves: Button[]): void {
    const isSame = faces(moves) === faces(this.moves);
    this.moves = moves;
    if (!isSame) row.replaceChildren(...moves.map((move) => this.ticket(move)));
    const { pressed } = this;
    const rest =
      !pressed || (isSame && pressed.move.repeats)
        ? 0
        : pressed.at + DOUBLE_TAP - performance.now();
    if (rest > 0) {
      this.rest();
      this.timer = setTimeout(() => this.wake(), rest);
    } else this.wake();
  }

  /** During long work a tap would be played unseen, and much later. */
  rest(): void {
    clearTimeout(this.timer);
    this.isResting = true;
    this.enable();
  }

  private wake(): void {
    clearTimeout(this.timer);
    this.isResting = false;
    this.enable();
    const { pressed } = this;
    const active = document.activeElement;
    if (!pressed?.hadFocus || (active !== document.body && !active?.matches(":disabled"))) return;
    pressed.hadFocus = false;
    const same = [...row.querySelectorAll("button")].find(
      ({ value, disabled }) => value === pressed.move.command && !disabled,
    );
    (same ?? element("command", HTMLElement)).focus();
  }

  private enable(): void {
    row.classList.toggle("resting", this.isResting);
    for (const [index, ticket] of [...row.querySelectorAll("button")].entries()) {
      ticket.classList.toggle("off", !this.moves[index]?.is_enabled);
      ticket.disabled = this.isResting || !this.moves[index]?.is_enabled;
    }
  }

  private ticket(move: Button): HTMLButtonElement {
    const { command, note } = move;
    const ticket = make(
      "button",
      "ticket",
      make("code", "", command),
      command && note ? ` ${note}` : note,
    );
    ticket.value = command;
    ticket.onclick = ({ detail }: MouseEvent): void => {
      // A key has no count of clicks.
      this.pressed = { move, at: performance.now(), hadFocus: detail === 0 };
      if (!move.repeats) this.rest();
      this.type(command);
    };
    return ticket;
  }
}
