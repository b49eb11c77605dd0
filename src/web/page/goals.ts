// The goals beside the prompt, and each function's table under the editor.

import { button, element, make, prose, show, write } from "./dom";
import type { GoalCard, Homework } from "./protocol";

export interface Ways {
  type(command: string): void;
  writeFunction(firstLine: string): void;
}

const OUTDATED =
  "This table is for the function as it last ran, which is not what the editor holds.";

let drawn = "";

function tick(met: boolean): HTMLElement {
  const sign = make("span", met ? "tick met" : "tick", met ? "✓" : "");
  sign.role = "img";
  sign.ariaLabel = met ? "met" : "not met";
  return sign;
}

function paragraphs(className: string, ...texts: (string | null)[]): HTMLElement[] {
  return texts.flatMap((text) => (text ? [make("p", className, ...prose(text))] : []));
}

function card(goal: GoalCard, ways: Ways): HTMLElement {
  const { title, worth, met, advice, findings, more_checks, function: firstLine, begin } = goal;
  const item = make(
    "li",
    "goal",
    make("h3", "", tick(met), make("span", "", title), make("small", "", worth)),
  );
  if (!met) item.append(...paragraphs("finding", ...findings), ...paragraphs("", advice));
  item.append(...paragraphs("faint", more_checks));
  if (!met && firstLine)
    item.append(button("Write it in My code", () => ways.writeFunction(firstLine)));
  if (!met && begin) {
    const start = button("Start with ", () => ways.type(begin));
    start.append(make("code", "", begin));
    item.append(start);
  }
  return item;
}

function table({ title, met, tried, trials, findings }: GoalCard): HTMLElement {
  const headings = make(
    "tr",
    "",
    ...["call", "expected", "got"].map((text) => make("th", "", text)),
  );
  const rows = trials.map(({ call, expected, got, held }) =>
    make(
      "tr",
      "",
      make("td", "", call),
      make("td", "", expected),
      make("td", held ? "good" : "bad", `${held ? "✓" : "✗"} ${got}`),
    ),
  );
  const caption = make("caption", "", tick(met), title);
  const grid = make("table", "", caption, make("thead", "", headings), make("tbody", "", ...rows));
  const outdated = make("p", "outdated warning", OUTDATED);
  outdated.dataset.tried = tried ?? "";
  return make("div", "", outdated, grid, ...paragraphs("finding", ...(met ? [] : findings)));
}

/** A function stays as it was last run, whatever has become of it in the editor. */
export function flagOutdated(code: string): void {
  for (const note of element("trials", HTMLElement).querySelectorAll<HTMLElement>(".outdated"))
    note.hidden = code.includes(note.dataset.tried ?? "");
}

export function showGoals(homework: Homework | null, ways: Ways): void {
  // Drawing it again would cost its scroll position and the focus.
  if (JSON.stringify(homework) === drawn) return;
  drawn = JSON.stringify(homework);
  const goals = homework?.goals ?? [];
  const hadFocus = element("goals", HTMLElement).contains(document.activeElement);
  for (const id of ["goals", "goals-tab"]) show(id, homework !== null);
  show("who", Boolean(homework?.player));
  write("player", homework?.player ?? "");
  write("goals-count", `${goals.filter(({ met }) => met).length}/${goals.length}`);
  write("homework-title", homework?.title ?? "");
  write("tally", `${homework?.tally} met`);
  write("instructions", ...prose(homework?.instructions ?? ""));
  write("goal-list", ...goals.map((goal) => card(goal, ways)));
  const tables = goals
    .filter(({ trials }) => trials.length > 0)
    .sort((one, other) => Number(one.met) - Number(other.met))
    .map(table);
  write("trials", ...tables);
  show("trials", tables.length > 0);
  if (hadFocus) element("goals", HTMLElement).focus({ preventScroll: true });
  document.title = homework ? `${homework.title} · Fairground` : "Fairground";
}
