// Finding and making elements. Text only ever enters the page as text.

import { state, update } from "./state";

export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...content: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...content);
  return made;
}

export function button(text: string, press: () => void, className = ""): HTMLButtonElement {
  const made = make("button", className, text);
  made.onclick = press;
  return made;
}

export function onPress(id: string, press: () => void): void {
  element(id, HTMLButtonElement).onclick = press;
}

/** Gives the picker. It is emptied each time, so that the same file can be picked again. */
export function onPick(id: string, take: (files: File[]) => void): HTMLInputElement {
  const picker = element(id, HTMLInputElement);
  picker.onchange = (): void => {
    take([...(picker.files ?? [])]);
    picker.value = "";
  };
  return picker;
}

export function show(id: string, isShown: boolean): void {
  element(id, HTMLElement).hidden = !isShown;
}

export function write(id: string, ...content: (Node | string)[]): void {
  element(id, HTMLElement).replaceChildren(...content);
}

/** Text in which backticks mark what can be typed. */
export function prose(text: string): (Node | string)[] {
  const parts = text.split("`");
  if (parts.length % 2 === 0) return [text];
  return parts.map((part, at) => (at % 2 ? make("code", "", part) : part));
}

/** Says whether the user pressed `yes`. */
export function confirmed(title: string, effect: string, yes: string): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (isYes: boolean): void => {
      update({ question: null });
      resolve(isYes);
    };
    state.question?.answer(false);
    update({ question: { title, effect, yes, answer } });
  });
}

/** Runs each task after the one before it. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  add<T>(task: () => Promise<T>): Promise<T> {
    const done = this.last.then(task);
    this.last = done.catch(reportError);
    return done;
  }
}
