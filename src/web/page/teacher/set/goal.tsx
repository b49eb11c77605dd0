// One goal of the form, with what its solution does.

import type { JSX } from "preact";
import type { DraftGoal } from "../../protocol";
import { Field, type Look, Messages } from "../field";
import { Button, Choice, Tick } from "../parts";
import { focusOn } from "../store";
import { KINDS, type Looks, type TextKey } from "./kinds";
import type { Setting } from "./setting";

const COMPARISONS: [DraftGoal["compare"], string][] = [
  ["text", "All the text, whatever its letter case and spacing"],
  ["numbers", "Only the numbers"],
  ["exact", "Each line, exactly"],
];

interface Props {
  setting: Setting;
  goal: DraftGoal;
}

function Fields({ setting, goal, looks }: Props & { looks: Looks }): JSX.Element {
  return (
    <>
      {(Object.entries(looks) as [TextKey, Look][]).map(([name, look]) => (
        <Field
          {...look}
          key={name}
          name={name}
          value={goal[name]}
          slips={setting.slipsAt(goal.key, name)}
          onType={(value) => setting.editGoal(goal.key, { [name]: value })}
        />
      ))}
    </>
  );
}

function expectedOf({ setting, goal }: Props, which: "shown" | "hidden"): string[] {
  return setting.state.proof?.expected.find((each) => each.goal === goal.key)?.[which] ?? [];
}

function Calls(props: Props): JSX.Element | null {
  const hidden = expectedOf(props, "hidden").map((call) => `${call} (hidden)`);
  const calls = [...expectedOf(props, "shown"), ...hidden];
  return calls.length === 0 ? null : (
    <div class="expected">
      <strong>Worked out from your solution</strong>
      <pre>{calls.join("\n")}</pre>
    </div>
  );
}

function Runs(props: Props & { name: "runs" | "hidden_runs" }): JSX.Element {
  const { setting, goal, name } = props;
  const [runs, noun] = [goal[name], name === "runs" ? "run" : "hidden run"];
  const expected = expectedOf(props, name === "runs" ? "shown" : "hidden");
  const change = (next: string[]): void => setting.editGoal(goal.key, { [name]: next });
  const within = `[data-goal="${goal.key}"] .${name}`;
  const add = (): void => {
    change([...runs, ""]);
    focusOn(`${within} .run:last-of-type textarea`);
  };
  const remove = (at: number): void => {
    change(runs.filter((_, other) => other !== at));
    focusOn(`${within} > button`);
  };
  return (
    <div class={name}>
      <div>
        {runs.map((typed, at) => (
          <div class="run" key={at}>
            <Field
              label={`Typed in ${noun} ${at + 1}`}
              example="a line for each input()"
              rows={2}
              isCode
              value={typed}
              onType={(value) => change(runs.map((run, other) => (other === at ? value : run)))}
            />
            <div>
              {expected[at] !== undefined && (
                <div class="expected">
                  <strong>Expected output</strong>
                  <pre>{expected[at] || "(nothing)"}</pre>
                </div>
              )}
            </div>
            <Button aria-label={`Remove ${noun} ${at + 1}`} onPress={() => remove(at)}>
              Remove
            </Button>
          </div>
        ))}
      </div>
      <Messages slips={setting.slipsAt(goal.key, name)} />
      <Button onPress={add}>Add a {noun}</Button>
    </div>
  );
}

function Body({ setting, goal }: Props): JSX.Element {
  const { checks, words } = KINDS[goal.kind];
  const props = { setting, goal };
  return (
    <>
      <div class="halves">
        <Fields {...props} looks={checks} />
      </div>
      {goal.kind === "function" && <Calls {...props} />}
      {goal.kind === "program" && <Runs {...props} name="runs" />}
      {(goal.kind === "program" || goal.kind === "problem") && (
        <Runs {...props} name="hidden_runs" />
      )}
      <div class="halves">
        <Fields {...props} looks={words} />
        {(goal.kind === "program" || goal.kind === "function") && (
          <Choice
            label="In what is printed, compare"
            value={goal.compare}
            options={COMPARISONS}
            onChoose={(compare) => setting.editGoal(goal.key, { compare })}
          />
        )}
      </div>
    </>
  );
}

export function GoalCard({ setting, goal, number }: Props & { number: number }): JSX.Element {
  const { name, head, share } = KINDS[goal.kind];
  const isOpen = setting.state.unfolded.includes(goal.key);
  const foldedFields = Object.keys(goal).filter((field) => !isOpen && !(field in head));
  const remove = async (): Promise<void> => {
    if (await setting.removeGoal(goal)) focusOn("#own-kinds button");
  };
  const moveUp = (): void => {
    setting.moveUp(goal);
    focusOn(`[data-goal="${goal.key}"] button:enabled`);
  };
  return (
    <section class="card set-goal" data-goal={goal.key} aria-label={`Goal ${number}`}>
      <div class="row">
        <h2>
          Goal {number} <small>{name}</small>
        </h2>
        <Button disabled={number === 1} onPress={moveUp}>
          Move up
        </Button>
        <Button onPress={remove}>Remove goal</Button>
      </div>
      <div class="head">
        <Fields setting={setting} goal={goal} looks={head} />
      </div>
      {share && (
        <Tick
          label={share}
          isTicked={goal.partial}
          onTick={(partial) => setting.editGoal(goal.key, { partial })}
        />
      )}
      <Messages slips={foldedFields.flatMap((field) => setting.slipsAt(goal.key, field))} />
      <details
        open={isOpen}
        onToggle={({ currentTarget }) => setting.fold(goal.key, currentTarget.open)}
      >
        <summary>{goal.kind === "by_hand" ? "Task" : "Checks and task"}</summary>
        {isOpen && <Body setting={setting} goal={goal} />}
      </details>
    </section>
  );
}
