// Where goals come from: the ready-made ones, and a blank one of each kind.

import type { JSX } from "preact";
import type { DraftGoal, DraftKind } from "../../protocol";
import { Messages } from "../field";
import { Button, Tick } from "../parts";
import { blankGoal } from "./draft";
import { KINDS } from "./kinds";
import type { Setting } from "./setting";

const SHELVES: [string, DraftKind[]][] = [
  ["The course's programs", ["problem", "by_hand"]],
  ["Functions", ["function"]],
  ["Playing", ["play"]],
];

function ReadyMade({ setting, goal }: { setting: Setting; goal: DraftGoal }): JSX.Element {
  const chosen = setting.state.draft.goals.find(({ title }) => title === goal.title);
  return (
    <Tick
      label={goal.title}
      about={goal.advice || goal.task.split("\n")[0]}
      isTicked={chosen !== undefined}
      onTick={() => (chosen ? setting.removeGoal(chosen) : setting.tick(goal))}
    />
  );
}

export function Catalogue({ setting }: { setting: Setting }): JSX.Element {
  const { catalogue } = setting.state;
  return (
    <div class="card">
      <h2>Add goals</h2>
      <p class="faint">Each one appears below, where you can change it.</p>
      {SHELVES.map(([name, kinds], at) => (
        <details key={name} class="shelf" open={at === 0 || undefined}>
          <summary>{name}</summary>
          <div class="halves">
            {catalogue
              .filter(({ kind }) => kinds.includes(kind))
              .map((goal) => (
                <ReadyMade key={goal.title} setting={setting} goal={goal} />
              ))}
          </div>
        </details>
      ))}
      <h3>Or one of your own</h3>
      <div id="own-kinds" class="row">
        {Object.entries(KINDS).map(([kind, { name }]) => (
          <Button key={kind} onPress={() => setting.addOwnGoal(blankGoal(kind as DraftKind))}>
            Add {name}
          </Button>
        ))}
      </div>
      <Messages slips={setting.slipsAt(null, "goals")} />
    </div>
  );
}
