// The class's marks: a bar for each goal, and a row for each student.

import { button, element, make, prose, show, write } from "../dom";
import { drawnLine } from "../lines";
import type { GoalBar, ResultRow, Results } from "../protocol";

const SIGNS: Record<string, string> = { met: "✓", unmet: "✗", unknown: "?" };

function bar({ title, met, judged }: GoalBar): HTMLElement {
  const meter = Object.assign(make("meter", ""), {
    max: Math.max(1, judged),
    value: met,
    ariaLabel: title,
  });
  return make(
    "li",
    "",
    make("div", "", make("span", "", title), meter, make("span", "", `${met} of ${judged}`)),
  );
}

function sign(result: string, goal: GoalBar | undefined, isMarked: boolean): HTMLElement {
  const drawn = make(
    "span",
    `sign ${result}`,
    isMarked || result !== "unknown" ? (SIGNS[result] ?? "") : "–",
  );
  drawn.role = "img";
  drawn.title = drawn.ariaLabel = `${goal?.title}: ${result}`;
  return drawn;
}

function row(result: ResultRow, goals: GoalBar[], open: (row: ResultRow) => void): HTMLElement {
  const { student, status, mark, notes, needs_attention } = result;
  const name = Object.assign(
    make(
      "th",
      "",
      button(student, () => {}, "name"),
    ),
    { scope: "row" },
  );
  const signs = result.goals.map((each, at) => sign(each, goals[at], status === "consistent"));
  const why =
    status === "consistent" ? [] : [make("strong", "", status), notes.length > 0 ? ": " : ""];
  const drawn = make(
    "tr",
    needs_attention ? "attention" : "",
    name,
    make("td", "mark", mark ?? "no mark"),
    make("td", "signs", ...signs),
    make("td", "", ...why, ...notes.flatMap((note, at) => [at > 0 ? "; " : "", ...prose(note)])),
  );
  drawn.dataset.student = student;
  drawn.onclick = (): void => open(result);
  return drawn;
}

export function showResults(results: Results | undefined, open: (row: ResultRow) => void): void {
  show("results", results !== undefined);
  const {
    rows = [],
    goals = [],
    tally = "",
    report = [],
    columns = [],
    column = null,
    other_maximum = null,
  } = results ?? {};
  const urgent = rows.filter(({ needs_attention }) => needs_attention).length;
  write("class-tally", tally, urgent > 0 ? ` ${urgent} to look at, at the top.` : "");
  write("scale", `Scale the marks to the column's ${other_maximum}`);
  show("unscaled", other_maximum !== null);
  write("report", ...report.map(drawnLine));
  element("marks", HTMLElement).style.setProperty("--goals", String(goals.length));
  write("bars", ...goals.map(bar));
  write("rows", ...rows.map((each) => row(each, goals, open)));
  const none = new Option(
    columns.length > 0 ? "Choose the homework's column" : "Add a gradebook first",
    "",
  );
  write(
    "column",
    none,
    ...columns.map((heading) => new Option(heading, heading, false, heading === column)),
  );
}
