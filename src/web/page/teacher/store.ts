// State that is replaced, and never changed in place. The desk is drawn again after each change.

export class Store<State extends object> {
  constructor(
    private current: State,
    private readonly redraw: () => void,
  ) {}

  get state(): State {
    return this.current;
  }

  set(change: Partial<State>): void {
    this.current = { ...this.current, ...change };
    this.redraw();
  }
}

/** Puts the keyboard on the first element that fits, and says whether there was one. */
export function focusOn(selector: string): boolean {
  const found = document.querySelector<HTMLElement>(`#teacher ${selector}`);
  found?.focus();
  if (found instanceof HTMLInputElement) found.select();
  return found !== null;
}
