// The few elements that are outside what Preact draws, questions, and taking turns.

import { state, update } from "./state";

export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export function show(id: string, isShown: boolean): void {
  element(id, HTMLElement).hidden = !isShown;
}

export function write(id: string, ...content: (Node | string)[]): void {
  element(id, HTMLElement).replaceChildren(...content);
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
