// All that the student's page shows. The views draw this, and nothing else.

import type { Assistance, CodeFile, Failure, LogLine, Role, View } from "./protocol";
import type { Entry } from "./store";

export type Mode = "student" | "teacher" | "trial";

/** On a narrow screen, tabs choose one of these. A wide one shows them all. */
export type Pane = "goals" | "code" | "console";

export type Saving = "saved" | "without variables" | "failed";

/** The lines of one request. */
export interface Turn {
  key: number;
  lines: LogLine[];
  /** Help and a game's result are read from the top. Of anything else the end matters. */
  readsFromTop: boolean;
}

/** The screen that asks who is doing a homework. */
export interface Welcome {
  title: string;
  /** The username so far, and what a change does to the work. */
  correcting?: { player: string; effect: string };
  take(player: string): void;
  /** Without it there is no other work to return to. */
  back?: () => void;
}

export interface Question {
  title: string;
  effect: string;
  yes: string;
  answer(isYes: boolean): void;
}

export interface State {
  mode: Mode;
  pane: Pane;
  welcome: Welcome | null;
  /** The session's latest answer, unless the work could not be opened. */
  view: View | null;
  saving: Saving;

  /** It changes with the work, so that Undo never brings back another's text. */
  editorKey: number;
  files: CodeFile[];
  openFile: string;
  /** The files that the goals stand for, once they have been judged. */
  checked: CodeFile[] | null;
  check: "done" | "due" | "running";
  showsResults: boolean;
  /** Where the code stopped, and the files as they were then. */
  failures: { all: Failure[]; files: CodeFile[] };

  turns: Turn[];
  /** The start of a line that a running program has not ended. */
  unfinishedLine: string;
  /** How many requests are running or waiting. */
  tasks: number;
  /** Lines that were typed during long work. Stop takes them back. */
  waiting: { text: string }[];
  /** Set once a request has turned out to be long. */
  progress: { share?: number } | null;
  /** The command box's text in colour, and what Tab offers. */
  paint: [Role, string][];
  offers: Assistance | null;

  /** The list of My work, while it is open. */
  works: Entry[] | "unavailable" | null;
  question: Question | null;
  /** The latest download, in case the site has blocked it. */
  download: File | null;
}

export let state: State = {
  mode: "student",
  pane: "console",
  welcome: null,
  view: null,
  saving: "saved",
  editorKey: 0,
  files: [],
  openFile: "",
  checked: null,
  check: "done",
  showsResults: false,
  failures: { all: [], files: [] },
  turns: [],
  unfinishedLine: "",
  tasks: 0,
  waiting: [],
  progress: null,
  paint: [],
  offers: null,
  works: null,
  question: null,
  download: null,
};

let draw = (): void => {};
let drawing: Promise<void> | undefined;

export function drawWith(drawAll: () => void): void {
  draw = drawAll;
  draw();
}

/** Changes that come together are drawn once. */
export function update(change: Partial<State>): void {
  state = { ...state, ...change };
  drawing ??= Promise.resolve().then(() => {
    drawing = undefined;
    draw();
  });
}

/** For what needs the elements, as moving the focus does. */
export async function drawn(): Promise<void> {
  await drawing;
}
