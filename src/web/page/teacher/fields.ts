// A form's fields, each with room for its mistake.

import { make, prose } from "../dom";

export type Control = HTMLInputElement | HTMLTextAreaElement;

let fields = 0;

export interface Look {
  label: string;
  hint?: string;
  example?: string;
  /** More than one makes it a text area. */
  rows?: number;
  isCode?: boolean;
}

export class Field {
  readonly node: HTMLElement;
  readonly control: Control;
  /** A field that has not been left yet is not scolded for being empty. */
  isTouched = false;
  private readonly slip = make("p", "slip");

  constructor(
    { label, hint, example, rows, isCode }: Look,
    value: string,
    change: (value: string) => void,
  ) {
    const [id, name] = [`field-${++fields}`, make("label", "", label)];
    this.control = rows ? Object.assign(make("textarea", ""), { rows }) : make("input", "");
    Object.assign(this.control, {
      id,
      value,
      placeholder: example ?? "",
      autocomplete: "off",
      spellcheck: !isCode,
    });
    this.control.classList.toggle("code", Boolean(isCode));
    const notes = make("div", "", ...(hint ? [make("p", "faint", ...prose(hint))] : []), this.slip);
    [name.htmlFor, notes.id, this.slip.ariaLive] = [id, `${id}-notes`, "polite"];
    this.control.setAttribute("aria-describedby", notes.id);
    this.control.oninput = (): void => {
      this.isTouched = true;
      change(this.control.value);
    };
    this.node = make("div", "labelled", name, this.control, notes);
  }

  set(value: string): void {
    this.control.value = value;
  }

  showSlips(messages: string[]): void {
    const text = messages
      .map((message) => message.replace(/^./, (first) => first.toUpperCase()))
      .join("\n");
    if (this.slip.dataset.text !== text) this.slip.replaceChildren(...prose(text));
    this.slip.dataset.text = text;
    this.control.ariaInvalid = String(messages.length > 0);
  }
}
