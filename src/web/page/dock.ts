// What stands around the text box: the status line, the next moves, and what Tab offers.

import { element, make } from "./dom";
import type { Button } from "./protocol";

const status = element("status", HTMLParagraphElement);
const moves = element("moves", HTMLDivElement);
const offers = element("offers", HTMLDivElement);

export function showStatus(label: string): void {
  const text = label.replace(/ ?> $/, "").trim();
  if (text === status.textContent) return;
  const parts = text.split(/( \| )/);
  status.replaceChildren(...parts.map((part, at) => make("span", at % 2 ? "bar" : "part", part)));
}

/** A button that is offered again stays the same button, so that it keeps the focus. */
export function showMoves(wanted: Button[], type: (command: string) => void): void {
  const focused = moves.querySelector<HTMLButtonElement>(":focus-visible");
  const earlier = [...moves.querySelectorAll("button")];
  for (const button of earlier) {
    if (!wanted.some(({ command }) => command === button.value)) button.remove();
  }
  for (const [index, { command, note }] of wanted.entries()) {
    const button = earlier.find(({ value }) => value === command) ?? make("button", "ticket");
    button.value = command;
    button.onclick = (): void => type(command);
    button.replaceChildren(make("code", "", command), command && note ? ` ${note}` : note);
    if (moves.children[index] !== button) moves.insertBefore(button, moves.children[index] ?? null);
  }
  if (focused) (focused.isConnected ? focused : element("command", HTMLElement)).focus();
}

export function showOffers(words: string[], take: (word: string) => void): void {
  const buttons = words.map((word) => {
    const button = make("button", "", word.trim());
    button.tabIndex = -1;
    button.onclick = (): void => take(word);
    return button;
  });
  offers.replaceChildren(...buttons);
}
