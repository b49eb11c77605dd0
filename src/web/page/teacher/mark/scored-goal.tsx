// One goal of a student's: its result, and the teacher's score and remark.

import type { JSX, TargetedFocusEvent } from "preact";
import { useState } from "preact/hooks";
import type { GoalResult } from "../../protocol";
import { drawnLine } from "../../views/line";
import { Field } from "../field";
import { Button, Trouble } from "../parts";
import { focusOn } from "../store";
import { Sign } from "./table";
import type { Visiting } from "./visiting";

const MOST_OFFERED = 6;

interface Props {
  visiting: Visiting;
  index: number;
  goal: GoalResult;
  fileName: string | undefined;
  /** Earlier ones, each with its score. */
  remarks: [string, string][];
}

function Scoring({ visiting, index, goal, remarks }: Props): JSX.Element {
  const { due, isLeaving, trouble, troubled } = visiting.state;
  const { score, remark } = visiting.entryFor(index);
  const typed = remark.trim().toLowerCase();
  const isOffered = ([, earlier]: [string, string]): boolean =>
    earlier !== remark && earlier.toLowerCase().includes(typed);
  const offered = remarks.filter(isOffered).slice(0, MOST_OFFERED);
  const take = ([earlierScore, earlier]: [string, string]): void => {
    // The button is about to go, and the keyboard must not go with it.
    focusOn(`[data-scored="${index}"] input`);
    visiting.type(index, { score: score || earlierScore, remark: earlier });
  };
  const onKey = (event: KeyboardEvent): void => {
    if (!(event.target instanceof HTMLInputElement) || event.isComposing) return;
    if (event.key === "Enter") void visiting.saveAndGoOn(index);
  };
  const onLeave = ({ currentTarget, relatedTarget }: TargetedFocusEvent<HTMLElement>): void => {
    const isStillHere = relatedTarget instanceof Node && currentTarget.contains(relatedTarget);
    if (!isStillHere && visiting.hasEntries) void visiting.save();
  };
  return (
    <fieldset
      data-scored={index}
      aria-label={`Your score for ${goal.title}`}
      onKeyDown={onKey}
      onFocusOut={onLeave}
    >
      <div class="row settings">
        <Field
          name="score"
          label={`Score, of ${goal.worth}`}
          isNumber
          isLocked={isLeaving}
          value={score}
          onType={(value) => visiting.type(index, { score: value })}
        />
        <Field
          name="remark"
          label="Remark, for their note"
          isLocked={isLeaving}
          value={remark}
          onType={(value) => visiting.type(index, { remark: value })}
        />
      </div>
      {troubled === index && <Trouble lines={trouble} />}
      <div class="remarks">
        {offered.map((earlier) => (
          <Button key={earlier.join()} disabled={isLeaving} onPress={() => take(earlier)}>
            <strong>{earlier[0]}</strong> {earlier[1]}
          </Button>
        ))}
      </div>
      <p class="faint">
        {due.includes(index)
          ? "Enter saves it, and goes to the next that needs a score."
          : "Enter saves it. To take it back, empty both boxes."}
      </p>
    </fieldset>
  );
}

export function ScoredGoal(props: Props): JSX.Element {
  const { visiting, goal, index, fileName } = props;
  const [isOverruled, setOverruled] = useState(false);
  const hasBoxes = goal.is_by_hand || goal.needs_a_score || goal.score !== "" || isOverruled;
  const overrule = (): void => {
    setOverruled(true);
    // The boxes are drawn once this event is over.
    queueMicrotask(() => focusOn(`[data-scored="${index}"] input`));
  };
  return (
    <li class={goal.needs_a_score ? "verdict waits" : "verdict"}>
      <h3>
        <Sign sign={goal.sign} />
        <span>{goal.title}</span>
        <small>
          {goal.earned ?? "?"} of {goal.worth}
        </small>
      </h3>
      <div class="cause">{goal.why.map(drawnLine)}</div>
      <div class="row links">
        {fileName && (
          <Button onPress={() => goal.file !== null && visiting.reading.show(goal.file)}>
            Show {fileName}
          </Button>
        )}
        {!hasBoxes && (
          <Button aria-label={`Overrule ${goal.title}`} onPress={overrule}>
            Overrule
          </Button>
        )}
      </div>
      {hasBoxes && <Scoring {...props} />}
    </li>
  );
}
