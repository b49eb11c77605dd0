// The fields that each kind of goal has, and how they are labelled.

import type { DraftGoal, DraftKind } from "../../protocol";
import type { Look } from "../field";

export type TextKey = {
  [Key in keyof DraftGoal]: string extends DraftGoal[Key] ? Key : never;
}[keyof DraftGoal];

export type Looks = Partial<Record<TextKey, Look>>;

interface Kind {
  name: string;
  /** Those that stay in sight while the goal is folded. */
  head: Looks;
  /** What it is judged by. */
  checks: Looks;
  /** What students read. */
  words: Looks;
  /** The label of a share of the marks, if it can give one. */
  share?: string;
}

const title = { label: "Goal's name" };
const worth = { label: "Worth", isNumber: true };
const file = { label: "File", isCode: true };
const task = { label: "Task", hint: "What students are to do.", rows: 2 };
const advice = { label: "Advice", hint: "What a student reads until the goal is met.", rows: 2 };
const starter = {
  label: "Starter code",
  hint: "The file's first text, if you want to give one.",
  rows: 2,
  isCode: true,
};
const solution = {
  label: "Solution",
  hint: "Your own answer. Students never get it.",
  rows: 5,
  isCode: true,
};

export const KINDS: Record<DraftKind, Kind> = {
  program: {
    name: "a program",
    head: { title: { ...title, example: "named after the file" }, file, worth },
    checks: { solution: { ...solution, example: 'name = input("Name? ")\nprint("Hello,", name)' } },
    words: { task, advice, starter },
    share: "Give a share of the marks for each run that is right",
  },
  function: {
    name: "a function",
    head: {
      function: { label: "Function", example: "double(n)", isCode: true },
      title: { ...title, example: "named after the function" },
      file: { ...file, example: "any" },
      worth,
    },
    checks: {
      solution: { ...solution, example: "def double(n):\n    return 2 * n" },
      expect: {
        label: "Calls",
        example: "double(2)\ndouble(0)",
        hint: "One on each line, for students to see. A condition works too.",
        rows: 2,
        isCode: true,
      },
      hidden: {
        label: "Hidden calls",
        example: "double(-7)",
        hint: "These catch a function that knows only the examples.",
        rows: 2,
        isCode: true,
      },
    },
    words: { task, advice, starter },
    share: "Give a share of the marks for each call that is right",
  },
  by_hand: {
    name: "a goal to mark by hand",
    head: { title, file: { ...file, example: "any" }, worth },
    checks: {},
    words: { task, advice, starter },
  },
  problem: {
    name: "a problem",
    head: { title: { ...title, example: "named after the file" }, file, worth },
    checks: {
      problem: {
        label: "Problem",
        hint: "The name of a built-in one, or the text of a problem file, which students never get.",
        rows: 1,
        isCode: true,
      },
      accept: {
        label: "Other readings to accept",
        hint: "For the Multiplier only, one on each line.",
        rows: 1,
        isCode: true,
      },
    },
    words: { task, advice, starter },
    share: "Give a share of the marks for each case that is right",
  },
  play: {
    name: "a goal about playing",
    head: { title, worth },
    checks: {
      expect: {
        label: "Conditions",
        example: "count(buy) > 0",
        hint: "One on each line.",
        rows: 2,
        isCode: true,
      },
      hidden: { label: "Hidden conditions", rows: 2, isCode: true },
    },
    words: { task, advice },
    share: "Give a share of the marks for each condition that holds",
  },
};
