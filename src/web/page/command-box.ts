// The text box: its colours, completion and history.

import { drawn, element, make } from "./dom";
import type { Assistance } from "./protocol";

const MOST_HISTORY = 200;

export interface Handlers {
  submit(text: string): void;
  assist(text: string, before: string): Promise<Assistance | undefined>;
  offer(words: string[], take: (word: string) => void): void;
}

function sharedStart(words: string[]): string {
  const [first = ""] = words;
  const letters = [...first];
  while (!words.every((word) => word.startsWith(letters.join("")))) letters.pop();
  return letters.join("");
}

export class CommandBox {
  private history: string[] = [];
  private readonly box = element("command", HTMLTextAreaElement);
  /** The same text in colour, behind the box. It also gives the box its height. */
  private readonly paint = element("paint", HTMLDivElement);
  private stepsBack = 0;
  private draft = "";

  constructor(private readonly handlers: Handlers) {
    this.box.oninput = (): void => void this.refresh();
    this.box.onkeydown = (event: KeyboardEvent): void => {
      if (!event.isComposing && this.press(event)) event.preventDefault();
    };
    element("run", HTMLButtonElement).onclick = (): void => this.submit();
  }

  get isEmpty(): boolean {
    return this.box.value.trim() === "";
  }

  get hasSelection(): boolean {
    return this.box.selectionStart !== this.box.selectionEnd;
  }

  focus(): void {
    this.box.focus();
  }

  remember(entries: string[]): string[] {
    const all = [...this.history, ...entries];
    this.history = all.filter((entry, at) => entry !== all[at + 1]).slice(-MOST_HISTORY);
    return this.history;
  }

  set(before: string, after = ""): void {
    this.box.value = before + after;
    this.box.setSelectionRange(before.length, before.length);
    void this.refresh();
  }

  /** Leaves alone what has been typed ahead. */
  indent(blanks: string): void {
    if (this.isEmpty && this.box.value !== blanks) this.set(blanks);
  }

  private submit(): void {
    this.handlers.submit(this.box.value);
    this.stepsBack = 0;
    this.set("");
  }

  /** Says whether the key was used. Tab in an empty box and Shift+Tab move on, as anywhere. */
  private press({ key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const [before, after] = this.halves();
    if (shiftKey || altKey || ctrlKey || metaKey) return false;
    if (key === "Enter") this.submit();
    else if (key === "Tab" && !this.isEmpty) void this.complete();
    else if (key === "ArrowUp" && (this.isRecalled() || !before.includes("\n"))) this.recall(1);
    else if (key === "ArrowDown" && !after.includes("\n")) this.recall(-1);
    else return false;
    return true;
  }

  private halves(): [string, string] {
    const { value, selectionStart } = this.box;
    return [value.slice(0, selectionStart), value.slice(selectionStart)];
  }

  private isRecalled(): boolean {
    return this.stepsBack > 0 && this.halves()[0] === this.history.at(-this.stepsBack);
  }

  private recall(steps: number): void {
    if (this.stepsBack === 0) this.draft = this.box.value;
    this.stepsBack = Math.max(0, Math.min(this.stepsBack + steps, this.history.length));
    this.set((this.stepsBack > 0 && this.history.at(-this.stepsBack)) || this.draft);
  }

  private async complete(): Promise<void> {
    const help = await this.refresh();
    if (!help) return;
    const [before, after] = this.halves();
    const longer = help.kept + sharedStart(help.offers);
    if (longer.length > before.length) this.set(longer, after);
    else this.offer(help);
  }

  private offer({ kept, offers }: Assistance): void {
    this.handlers.offer(offers, (word) => {
      this.set(kept + word, this.halves()[1]);
      this.focus();
    });
  }

  private async refresh(): Promise<Assistance | undefined> {
    const [text, [before]] = [this.box.value, this.halves()];
    this.paint.replaceChildren(text);
    if (!text) this.handlers.offer([], () => {});
    const help = text ? await this.handlers.assist(text, before) : undefined;
    if (!help || text !== this.box.value) return undefined;
    if (help.spans.length > 0) {
      this.paint.replaceChildren(...help.spans.map(drawn), make("span", "faint", help.usage ?? ""));
    }
    const isBegun = help.kept.length < before.length;
    this.offer({ ...help, offers: isBegun ? help.offers : [] });
    return help;
  }
}
