// The class's marks: a row for each student, and a bar for each goal.

import type { JSX, TargetedKeyboardEvent } from "preact";
import type { GoalBar, GoalSign, ResultRow, Results } from "../../protocol";
import { Prose } from "../../views/parts";
import { Field } from "../field";
import { Button } from "../parts";
import type { Marking } from "./marking";
import { arranged, type Order } from "./order";

const SIGNS: Record<GoalSign, [string, string]> = {
  met: ["✓", "met"],
  partly: ["◐", "partly met"],
  unmet: ["✗", "not met"],
  unknown: ["?", "for you to score"],
  unjudged: ["–", "not judged"],
};

export function Sign({ sign, title }: { sign: GoalSign; title?: string }): JSX.Element {
  const [symbol, words] = SIGNS[sign];
  const label = title ? `${title}: ${words}` : words;
  return (
    <span class={`sign ${sign}`} role="img" title={label} aria-label={label}>
      {symbol}
    </span>
  );
}

export function Notes({ row: { status, notes } }: { row: ResultRow }): JSX.Element {
  return (
    <>
      {status && <strong>{status}</strong>}
      {notes.map((note, at) => (
        <span class="note" key={at}>
          <Prose text={note} />
        </span>
      ))}
    </>
  );
}

/** The arrow keys go from name to name. */
function step(event: TargetedKeyboardEvent<HTMLTableRowElement>): void {
  const row = event.currentTarget;
  const next = { ArrowUp: row.previousElementSibling, ArrowDown: row.nextElementSibling }[
    event.key
  ];
  if (!next) return;
  event.preventDefault();
  next.querySelector("button")?.focus();
}

function Row(props: { row: ResultRow; goals: GoalBar[]; open: () => void }): JSX.Element {
  const { row, goals, open } = props;
  return (
    <tr
      class={row.needs_attention ? "attention" : ""}
      data-student={row.handle}
      onClick={open}
      onKeyDown={step}
    >
      <th scope="row">
        <button type="button" class="name">
          {row.student}
        </button>
      </th>
      <td class="mark">{row.mark}</td>
      <td class="signs">
        {row.goals.map((sign, at) => (
          <Sign key={at} sign={sign} title={goals[at]?.title} />
        ))}
      </td>
      <td>
        <Notes row={row} />
      </td>
    </tr>
  );
}

function Heading(props: { marking: Marking; by: Order["by"]; text: string }): JSX.Element {
  const { marking, by, text } = props;
  const { order } = marking.state;
  const [isChosen, way] = [order.by === by, order.isReversed ? "descending" : "ascending"] as const;
  const sort = (): void =>
    marking.set({ order: { by, isReversed: isChosen && !order.isReversed } });
  return (
    <th scope="col" aria-sort={isChosen ? way : undefined}>
      <button type="button" onClick={sort}>
        {text}
      </button>
    </th>
  );
}

function Bars({ goals }: { goals: GoalBar[] }): JSX.Element {
  return (
    <details>
      <summary>Who met each goal</summary>
      <ol class="bars">
        {goals.map(({ title, met, judged }, at) => (
          <li key={at}>
            <div>
              <span>{title}</span>
              <meter max={Math.max(1, judged)} value={met} aria-label={title} />
              <span>
                {met} of {judged}
              </span>
            </div>
          </li>
        ))}
      </ol>
    </details>
  );
}

export function Table({ marking, results }: { marking: Marking; results: Results }): JSX.Element {
  const { order, search } = marking.state;
  const rows = arranged(results.rows, order, search);
  const waiting = rows.filter(({ needs_a_score }) => needs_a_score);
  const urgent = results.rows.filter(({ needs_attention }) => needs_attention).length;
  const [first] = waiting;
  return (
    <div class="card">
      <div class="row settings">
        <Field
          name="search"
          label="Search"
          example="a name, or a word of the notes"
          value={search}
          onType={(typed) => marking.set({ search: typed })}
        />
        {first && (
          <Button class="main" onPress={() => marking.visiting.open(first.handle)}>
            Mark by hand ({waiting.length} to go)
          </Button>
        )}
      </div>
      <table style={{ "--goals": results.goals.length }}>
        <caption class="faint">
          {urgent > 0 && `${urgent} to look at, marked in red. `}
          Open a row for the student's files and note, or to change the mark.
        </caption>
        <thead>
          <tr>
            <Heading marking={marking} by="student" text="Student" />
            <Heading marking={marking} by="mark" text="Mark" />
            <th scope="col">Goals</th>
            <Heading marking={marking} by="attention" text="Notes" />
          </tr>
        </thead>
        <tbody id="rows">
          {rows.map((row) => (
            <Row
              key={row.handle}
              row={row}
              goals={results.goals}
              open={() => marking.visiting.open(row.handle)}
            />
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <p>No student fits that search.</p>}
      <Bars goals={results.goals} />
    </div>
  );
}
