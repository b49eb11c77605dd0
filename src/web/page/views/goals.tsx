// What the homework asks, and how each goal stands.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { changedSince } from "../files";
import type { GoalCard, Homework, Tick as Standing } from "../protocol";
import type { State } from "../state";
import type { Desk } from "../student/desk";
import { Blocks, Button, Modal, Prose, Sentences, Tick } from "./parts";

/** Longer instructions would push the goals off the screen. */
const LONGEST_IN_FULL = 330;

interface Props {
  state: State;
  homework: Homework;
  desk: Desk;
  write: (goal: GoalCard) => void;
}

/** A goal has no tick while its code is not what was checked. Any goal may import a file that none names. */
export function tickOf(goal: GoalCard, { checked, files, view }: State): Standing | "unchecked" {
  if (!goal.is_checked_here) return goal.tick;
  if (!checked) return "unchecked";
  const isAnothers = (name: string): boolean =>
    name !== goal.file && Boolean(view?.homework?.goals.some(({ file }) => file === name));
  return changedSince(checked, files).every(isAnothers) ? goal.tick : "unchecked";
}

function Instructions({ title, instructions }: Homework): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  if (JSON.stringify(instructions).length <= LONGEST_IN_FULL)
    return <Blocks blocks={instructions} />;
  return (
    <>
      <div class="clamped">
        <Blocks blocks={instructions.slice(0, 1)} />
      </div>
      <Button onClick={() => setOpen(true)}>Read all the instructions</Button>
      {isOpen && (
        <Modal
          id="instructions"
          title={title}
          tools={<Button onClick={close}>Close</Button>}
          onClose={close}
        >
          <Blocks blocks={instructions} />
        </Modal>
      )}
    </>
  );
}

function Goal({ goal, state, desk, write }: Props & { goal: GoalCard }): JSX.Element {
  const { title, worth, task, advice, findings, notes, file, begin } = goal;
  const tick = tickOf(goal, state);
  return (
    <li class="goal" aria-current={file === state.openFile}>
      <h3>
        <Tick tick={tick} />
        <span>{title}</span>
        {tick !== "unchecked" && <small>{worth}</small>}
      </h3>
      <Blocks blocks={task} />
      {tick !== "unchecked" && <Sentences kind="finding" texts={findings} />}
      {goal.tick !== "met" && <Blocks blocks={advice} />}
      <Sentences kind="faint" texts={notes} />
      {file && (
        <Button class={goal.function ? "" : "only-opens"} onClick={() => write(goal)}>
          Open {file}
        </Button>
      )}
      {begin && tick !== "met" && (
        <Button onClick={() => desk.beginGoal(begin)}>
          Start with <code>{begin}</code>
        </Button>
      )}
    </li>
  );
}

function standing({ state, homework }: Props): string {
  if (homework.goals.every((goal) => tickOf(goal, state) !== "unchecked")) return homework.standing;
  return state.check === "done"
    ? "Your code has changes that are not checked yet. Run it, or press Check."
    : "Checking your code…";
}

export function Goals(props: Props): JSX.Element {
  const { state, homework } = props;
  const pane = useRef<HTMLElement>(null);
  const lastFile = useRef(state.openFile);
  // A goal's task stands beside its file. At first, the instructions stay in sight.
  useLayoutEffect(() => {
    if (lastFile.current && lastFile.current !== state.openFile)
      pane.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    lastFile.current = state.openFile;
  }, [state.openFile]);
  return (
    <section id="goals" class="card" aria-label="Goals" tabIndex={0} ref={pane}>
      <h2>{homework.title}</h2>
      <Instructions {...homework} />
      <p id="standing">
        <Prose text={standing(props)} />
      </p>
      <ul id="goal-list" class="plain">
        {homework.goals.map((goal) => (
          <Goal key={goal.title} goal={goal} {...props} />
        ))}
      </ul>
    </section>
  );
}
