// The form as it is typed, and how an unfinished one is stored.

import type { Draft, DraftGoal, DraftKind } from "../../protocol";

export const EMPTY: Draft = {
  title: "",
  instructions: "",
  has_own_dice: true,
  seed: "",
  rounds: "",
  max_rolls: "",
  rules: "",
  story: "",
  goals: [],
  handed_out: null,
};

export function blankGoal(kind: DraftKind): DraftGoal {
  return {
    key: 0,
    kind,
    title: "",
    worth: "5",
    partial: false,
    task: "",
    advice: "",
    file: kind === "program" || kind === "problem" ? "main.py" : "",
    starter: "",
    function: "",
    problem: "",
    solution: "",
    compare: "text",
    expect: "",
    hidden: "",
    accept: "",
    runs: kind === "program" ? [""] : [],
    hidden_runs: [],
  };
}

/** Whether the two hold the same typing, whatever they are worth and wherever they stand. */
export function isSameGoal(one: DraftGoal, other: DraftGoal): boolean {
  const keys = Object.keys(one) as (keyof DraftGoal)[];
  return keys.every(
    (key) => key === "key" || key === "worth" || String(one[key]) === String(other[key]),
  );
}

/** All that the teacher's own file would hold of it. */
export function fingerprint(draft: Draft): string {
  return JSON.stringify({ ...draft, handed_out: null });
}

/** `unfinished.rs` reads it. */
export function stored(draft: Draft): string {
  return `${JSON.stringify({ version: 1, unfinished_homework: draft }, null, 2)}\n`;
}
