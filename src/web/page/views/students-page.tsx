// The layout: goals, code and output side by side, or one at a time on a narrow screen.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { GoalCard } from "../protocol";
import { drawn, type Pane, type State, update } from "../state";
import type { Editor } from "../student/editor";
import type { Student } from "../student/student";
import { Code } from "./code";
import { Console } from "./console";
import { Confirmation, Fallback } from "./dialogs";
import { Goals, tickOf } from "./goals";
import { MyWork } from "./my-work";
import { Tabs } from "./parts";
import { Results } from "./results";
import { Username } from "./username";

const WARNINGS = {
  saved: "",
  failed:
    "This browser cannot save your work, so closing or reloading the page, or opening other work, would lose it. Download recording keeps your game and your code.",
  "without variables":
    "Your game and code are saved, but this browser has no room for your variables. Set the large ones to None.",
};

function panes(state: State): [Pane, string][] {
  const homework = state.view?.homework;
  const code: [Pane, string] = ["code", "My code"];
  if (!homework) return [["console", "Play"], code];
  const met = homework.goals.filter((goal) => tickOf(goal, state) === "met");
  const goals: [Pane, string] = ["goals", `Goals ${met.length}/${homework.judged}`];
  return [goals, code, ["console", homework.has_play ? "Play" : "Output"]];
}

export function StudentsPage({ state, student }: { state: State; student: Student }): JSX.Element {
  const [{ desk }, homework] = [student, state.view?.homework];
  const editor = useRef<Editor | null>(null);
  useLayoutEffect(() => {
    if (state.mode === "teacher") return;
    document.title = homework ? `${homework.title} · Fairground` : "Fairground";
  }, [homework?.title, state.mode]);
  const write = async ({ file, function: firstLine }: GoalCard): Promise<void> => {
    desk.code.show(file ?? state.openFile);
    await drawn();
    if (firstLine) editor.current?.goTo(firstLine);
    else editor.current?.focus();
  };
  const warning = WARNINGS[state.saving];
  return (
    <>
      {state.download && <Fallback file={state.download} />}
      {state.mode === "student" && state.welcome && <Username {...state.welcome} />}
      <div
        id="student"
        class={homework ? "homework" : ""}
        data-pane={state.pane}
        hidden={state.mode === "teacher" || state.welcome !== null}
      >
        {warning && (
          <p id="unsaved" class="notice warns" role="alert">
            {warning}
          </p>
        )}
        <Tabs
          id="panes"
          label="Panes"
          value={state.pane}
          tabs={panes(state)}
          onChoose={(pane) => update({ pane })}
        />
        {homework && <Goals state={state} homework={homework} desk={desk} write={write} />}
        <Code state={state} desk={desk} editor={editor} />
        <div id="output">
          {homework && state.showsResults && (
            <Results state={state} homework={homework} desk={desk} />
          )}
          <Console state={state} desk={desk} />
        </div>
      </div>
      {state.works && <MyWork works={state.works} student={student} hasWork={!state.welcome} />}
      {state.question && <Confirmation {...state.question} />}
    </>
  );
}
