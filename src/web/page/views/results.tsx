// What the check found in the open file: for each case, what was expected beside what came.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { GoalCard, Homework, Marked, TrialRow } from "../protocol";
import type { State } from "../state";
import type { Desk } from "../student/desk";
import { tickOf } from "./goals";
import { Button, Prose, Sentences, Tick } from "./parts";

interface Props {
  state: State;
  desk: Desk;
}

const SIGNS = { met: "✓", unmet: "✗", unknown: "?" };

function Side({ before, differing, after }: Marked): JSX.Element {
  return (
    <td class="code">
      {before}
      {differing !== null && <mark>{differing}</mark>}
      {after}
      {!before && differing === null && <i>nothing</i>}
    </td>
  );
}

function Trial({ trial, desk }: { trial: TrialRow; desk: Desk }): JSX.Element {
  const { asked, aspect, sides, tick, remark, printed, case: runnable } = trial;
  const hasNote = sides && (remark || printed || runnable);
  const button = runnable && <Button onClick={() => desk.run(runnable)}>Run this case</Button>;
  return (
    <tbody class={tick}>
      <tr>
        <th scope="row">
          <div class="code">
            <span class="sign">{SIGNS[tick]}</span>
            {asked || <i>nothing</i>}
            {aspect && <i>, {aspect}</i>}
          </div>
          {!sides && button}
        </th>
        {sides ? (
          sides.map((side, at) => <Side key={at} {...side} />)
        ) : (
          <td colSpan={2}>
            <Prose text={remark ?? ""} />
          </td>
        )}
      </tr>
      {hasNote && (
        <tr>
          <td colSpan={3}>
            <div class="why">
              <div>
                <Prose text={remark ?? ""} />
                {printed && <pre>{`Your code printed:\n${printed}`}</pre>}
              </div>
              {button}
            </div>
          </td>
        </tr>
      )}
    </tbody>
  );
}

function Trials({ goal, desk }: { goal: GoalCard; desk: Desk }): JSX.Element {
  const hasSides = goal.trials.some(({ sides }) => sides);
  // A rule that holds has nothing to show but its name.
  const kept = goal.trials.filter(({ tick, sides }) => tick === "met" && !sides);
  const rows = goal.trials.filter((trial) => !kept.includes(trial));
  return (
    <>
      <table>
        <thead>
          <tr>
            <th>{goal.heading}</th>
            {hasSides && <th>expected</th>}
            <th colSpan={hasSides ? 1 : 2}>{hasSides ? "got" : "what goes wrong"}</th>
          </tr>
        </thead>
        {rows.map((trial, at) => (
          <Trial key={at} trial={trial} desk={desk} />
        ))}
      </table>
      {kept.length > 0 && <p class="faint">Right: {kept.map(({ asked }) => asked).join(", ")}.</p>}
    </>
  );
}

function isChecking({ check, tasks }: State): boolean {
  return check !== "done" || tasks > 0;
}

function Result({ goal, state, desk }: Props & { goal: GoalCard }): JSX.Element {
  const tick = tickOf(goal, state);
  const held = goal.trials.filter((trial) => trial.tick === "met").length;
  const count = goal.trials.length > 0 ? `${held} of ${goal.trials.length} right` : "";
  const staleness = isChecking(state) ? "not checked yet…" : "changed since this check";
  return (
    <div class={`result ${tick}`}>
      <h2>
        <Tick tick={tick} />
        <span>{goal.title}</span>
        <small role="status">{tick === "unchecked" ? staleness : count}</small>
      </h2>
      <Sentences kind="finding" texts={goal.findings} />
      {held < goal.trials.length && <Trials goal={goal} desk={desk} />}
      {goal.transcript && (
        <details>
          <summary>What the checker saw</summary>
          <pre>{goal.transcript}</pre>
        </details>
      )}
      {goal.tick !== "unmet" && <Sentences kind="faint" texts={goal.notes} />}
    </div>
  );
}

/** Those of the open file, the unmet ones first. A file that no goal names may help any of them. */
function goalsInView({ goals }: Homework, openFile: string): GoalCard[] {
  const checked = goals.filter((goal) => goal.is_checked_here);
  const own = checked.filter((goal) => goal.file === openFile);
  const all = own.length > 0 ? own : checked;
  return [...all.filter(({ tick }) => tick !== "met"), ...all.filter(({ tick }) => tick === "met")];
}

function whyEmpty(goals: GoalCard[], state: State): string {
  if (isChecking(state)) return "Checking…";
  const isChecked = goals.every((goal) => tickOf(goal, state) !== "unchecked");
  return isChecked ? "No results yet. Write your code, and run it." : "Not checked yet.";
}

export function Results(props: Props & { homework: Homework }): JSX.Element | null {
  const { state, homework, desk } = props;
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    pane.current?.scrollTo(0, 0);
  }, [state.checked, state.openFile]);
  const goals = goalsInView(homework, state.openFile);
  if (goals.length === 0) return null;
  const begun = goals.filter((goal) => goal.is_begun);
  return (
    <section id="results-of-code" class="card" aria-label="Results" tabIndex={0} ref={pane}>
      {begun.map((goal) => (
        <Result key={goal.title} goal={goal} state={state} desk={desk} />
      ))}
      {begun.length === 0 && <p class="faint">{whyEmpty(goals, state)}</p>}
    </section>
  );
}
