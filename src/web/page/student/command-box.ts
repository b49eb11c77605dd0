// What the keys do in the command box: completion, history and suggestions.

import { createRef } from "preact";
import { assist } from "../helper";
import type { Assistance } from "../protocol";
import { update } from "../state";

/** The key code of any key while an input method has the keyboard. */
export const COMPOSING = 229;

export interface Handlers {
  submit(text: string): void;
  typed(): void;
  history(): string[];
}

function sharedStart(words: string[]): string {
  const [first = ""] = words;
  const letters = [...first];
  while (!words.every((word) => word.startsWith(letters.join("")))) letters.pop();
  return letters.join("");
}

export class CommandBox {
  readonly element = createRef<HTMLTextAreaElement>();
  private stepsBack = 0;
  /** What has been typed over each recalled entry, and at 0 the new line. */
  private edits = new Map<number, string>();
  private wasComposing = false;

  constructor(private readonly handlers: Handlers) {}

  private get box(): HTMLTextAreaElement {
    if (!this.element.current) throw new Error("the command box is not drawn");
    return this.element.current;
  }

  keyDown(event: KeyboardEvent): void {
    // Safari's Enter that confirms a word has this code, and breaks no line.
    this.wasComposing = event.isComposing || event.keyCode === COMPOSING;
    if (!this.wasComposing && this.press(event)) event.preventDefault();
  }

  get text(): string {
    return this.box.value;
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

  set(before: string, after = ""): void {
    this.box.value = before + after;
    this.box.setSelectionRange(before.length, before.length);
    this.refresh();
  }

  /** Gives all that was typed in it and not run, also over recalled entries. */
  clear(): string[] {
    const typed = [...this.edits.set(this.stepsBack, this.box.value).values()];
    [this.stepsBack, this.edits] = [0, new Map()];
    this.set("");
    return typed.filter((text) => text.trim() !== "");
  }

  /** Leaves alone what has been typed ahead. */
  indent(blanks: string): void {
    if (this.isEmpty && this.box.value !== blanks) this.set(blanks);
  }

  submit(text = this.box.value): void {
    // A draft that was left for a recalled line comes back after it.
    const draft = this.stepsBack > 0 ? this.edits.get(0) : undefined;
    this.clear();
    if (draft?.includes("\n")) this.set(draft);
    this.handlers.submit(text);
    this.handlers.typed();
  }

  /** Android's Enter has the code of composing too, and shows only by the line that it breaks. */
  changed({ inputType, data }: InputEvent): void {
    const [before, after] = this.halves();
    const breaksLine =
      ["insertLineBreak", "insertParagraph"].includes(inputType) || data === "\n" || data === null;
    const isEnter =
      this.wasComposing &&
      breaksLine &&
      inputType?.startsWith("insert") &&
      inputType !== "insertFromPaste";
    if (isEnter && before.endsWith("\n")) this.submit(before.slice(0, -1) + after);
    else this.refresh();
    this.handlers.typed();
  }

  /** Says whether the key was used. Tab in an empty box and Shift+Tab move on, as anywhere. */
  private press({ key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const [before, after] = this.halves();
    if (shiftKey || altKey || ctrlKey || metaKey) return false;
    if (key === "Enter") this.submit();
    else if (key === "Tab" && !this.isEmpty) return this.complete();
    else if (key === "ArrowRight" && this.suggestion()) this.set(before + this.suggestion());
    else if (key === "ArrowUp" && (this.isRecalled() || !before.includes("\n"))) this.recall(1);
    else if (key === "ArrowDown" && !after.includes("\n")) this.recall(-1);
    else return false;
    return true;
  }

  private halves(): [string, string] {
    const { value, selectionStart } = this.box;
    return [value.slice(0, selectionStart), value.slice(selectionStart)];
  }

  /** The rest of the latest line in the history that begins as the box does. */
  private suggestion(): string {
    const [before, after] = this.halves();
    if (after || this.isEmpty) return "";
    const earlier = this.handlers.history().filter((entry) => entry.startsWith(before));
    return earlier.at(-1)?.slice(before.length).split("\n")[0] ?? "";
  }

  private isRecalled(): boolean {
    return this.stepsBack > 0 && this.halves()[0] === this.handlers.history().at(-this.stepsBack);
  }

  private recall(steps: number): void {
    const history = this.handlers.history();
    if (!this.isRecalled()) this.edits.set(this.stepsBack, this.box.value);
    this.stepsBack = Math.max(0, Math.min(this.stepsBack + steps, history.length));
    this.set(this.edits.get(this.stepsBack) ?? history.at(-this.stepsBack) ?? "");
  }

  /** With nothing to offer, Tab moves on. */
  private complete(): boolean {
    const [help, [before, after]] = [this.refresh(), this.halves()];
    if (!help?.offers.length) return false;
    const longer = help.kept + sharedStart(help.offers);
    if (longer.length > before.length) this.set(longer, after);
    else update({ offers: help });
    return true;
  }

  /** Puts an offered word in the place of the one that is being typed. */
  take(kept: string, word: string): void {
    this.set(kept + word, this.halves()[1]);
    this.focus();
  }

  private refresh(): Assistance | undefined {
    const [text, [before]] = [this.box.value, this.halves()];
    if (!text) {
      update({ paint: [], offers: null });
      return undefined;
    }
    const help = assist(text, before);
    const hint = this.suggestion() || (help.usage ?? "");
    update({
      paint: help.spans.length > 0 ? [...help.spans, ["faint", hint]] : [["plain", text]],
      offers: help.kept.length < before.length ? help : null,
    });
    return help;
  }
}
