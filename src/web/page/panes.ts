// A row of tabs.

/** Makes a row of tabs work by tap and by the arrow keys. */
export function connectTabs(
  list: HTMLElement,
  choose: (name: string) => void,
): (name: string) => void {
  const tabs = [...list.querySelectorAll("button")];
  const select = (name: string): void => {
    for (const tab of tabs) tab.setAttribute("aria-selected", String(tab.value === name));
    choose(name);
  };
  for (const tab of tabs) tab.onclick = (): void => select(tab.value);
  list.onkeydown = ({ key, target }: KeyboardEvent): void => {
    const [shown, step] = [
      tabs.filter(({ hidden }) => !hidden),
      { ArrowLeft: -1, ArrowRight: 1 }[key],
    ];
    const next =
      step && shown.at((shown.indexOf(target as HTMLButtonElement) + step) % shown.length);
    if (!next) return;
    next.focus();
    select(next.value);
  };
  return select;
}
