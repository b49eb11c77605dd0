// A goal in the form: a ready-made one to tick, or one of the teacher's own.

import { button, make } from "../dom";
import type { DraftGoal } from "../protocol";
import { Field, type Look } from "./fields";

export const BLANK: DraftGoal = {
  title: "",
  worth: "5",
  function: "",
  solution: "",
  expect: "",
  hidden: "",
  advice: "",
};

const LOOKS: Record<keyof DraftGoal, Look> = {
  function: {
    label: "Function",
    example: "double(n)",
    hint: "Its first line. Leave it empty for a goal about playing.",
    isCode: true,
  },
  solution: {
    label: "Solution",
    example: "def double(n):\n    return 2 * n",
    hint: "Your own answer. Students never get it.",
    rows: 4,
    isCode: true,
  },
  expect: {
    label: "Calls",
    example: "double(2)\ndouble(0)",
    hint: "One on each line, for students to see. A condition works too, such as `count(buy) > 0`.",
    rows: 3,
    isCode: true,
  },
  hidden: {
    label: "Hidden calls",
    example: "double(-7)",
    hint: "These catch a function that knows only the examples.",
    rows: 3,
    isCode: true,
  },
  title: { label: "Goal's name", hint: "Without one, it is named after the function." },
  worth: { label: "Worth" },
  advice: { label: "Advice", hint: "What a student reads until the goal is met.", rows: 2 },
};

export interface GoalForm {
  node: HTMLElement;
  goal: DraftGoal;
  fields: Map<string, Field>;
  showWorkedOut(conditions: string[]): void;
}

export function isSameGoal(one: DraftGoal, other: DraftGoal): boolean {
  return (Object.keys(BLANK) as (keyof DraftGoal)[]).every(
    (key) => key === "worth" || one[key] === other[key],
  );
}

export function readyMade(
  goal: DraftGoal,
  isTicked: boolean,
  tick: (isTicked: boolean) => void,
  changed: () => void,
): GoalForm {
  const box = Object.assign(make("input", ""), { type: "checkbox", checked: isTicked });
  const worth = new Field({ label: "marks" }, goal.worth, (value) => {
    goal.worth = value;
    changed();
  });
  Object.assign(worth.control, { ariaLabel: `Worth of ${goal.title}`, inputMode: "decimal" });
  worth.node.hidden = !isTicked;
  box.onchange = (): void => {
    worth.node.hidden = !box.checked;
    tick(box.checked);
  };
  const name = make("label", "", box, goal.title);
  name.title = goal.advice.replaceAll("`", "");
  return {
    node: make("li", "", name, worth.node),
    goal,
    fields: new Map([["worth", worth]]),
    showWorkedOut: () => {},
  };
}

/** Enter keeps the indent, and adds one after a colon. */
function indentAsTyped(area: HTMLElement): void {
  area.onkeydown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.isComposing || !(area instanceof HTMLTextAreaElement))
      return;
    const line = area.value.slice(0, area.selectionStart).split("\n").at(-1) ?? "";
    const indent = (/^ */.exec(line)?.[0] ?? "") + (line.trimEnd().endsWith(":") ? "    " : "");
    // Unlike a change of its value, this can be undone.
    if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  };
}

export function ownGoal(goal: DraftGoal, remove: () => void, changed: () => void): GoalForm {
  const fields = new Map<string, Field>();
  for (const [key, look] of Object.entries(LOOKS) as [keyof DraftGoal, Look][]) {
    const field = new Field(look, goal[key], (value) => {
      goal[key] = value;
      changed();
    });
    if (key === "solution") indentAsTyped(field.control);
    field.node.classList.add(key);
    fields.set(key, field);
  }
  const workedOut = make("div", "worked-out");
  const nodes = [...fields.values()].map(({ node }) => node);
  nodes.splice(4, 0, workedOut);
  const node = make(
    "fieldset",
    "own",
    make("legend", "", "A goal of your own"),
    ...nodes,
    make("div", "", button("Remove this goal", remove)),
  );
  const showWorkedOut = (conditions: string[]): void => {
    workedOut.hidden = conditions.length === 0;
    workedOut.replaceChildren(
      make("p", "", "Worked out from your solution:"),
      ...conditions.map((text) => make("code", "", text)),
    );
  };
  showWorkedOut([]);
  return { node, goal, fields, showWorkedOut };
}
