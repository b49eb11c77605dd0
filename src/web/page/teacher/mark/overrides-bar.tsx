// Whether the teacher's own marks are safe in a file, and Undo.

import type { JSX } from "preact";
import { Button } from "../parts";
import { hasOverrides } from "./job";
import type { Keeping } from "./keeping";
import type { Marking } from "./marking";

/** From so many unsaved changes on, the reminder is loud. */
const MANY = 10;

function inWords({ state: { file, changes, fault }, isUnsaved }: Keeping): string {
  if (file) return `Each change is written to ${file.name}.`;
  if (!isUnsaved) return "Your overrides are in a file. Drop it in next time to have them back.";
  const count = changes === 1 ? "1 change is" : `${changes} changes are`;
  return `${fault} ${count} not saved yet.`.trim();
}

export function OverridesBar({ marking }: { marking: Marking }): JSX.Element | null {
  const { keeping, visiting, state } = marking;
  const { file, changes, fault } = keeping.state;
  if (!hasOverrides(state.job) && !keeping.isUnsaved && !file) return null;
  const name = `${state.results?.stem ?? ""}overrides.csv`;
  const undone = state.history.at(-1)?.row;
  const isUrgent = keeping.isUnsaved && !file && (changes >= MANY || fault !== "");
  return (
    <div class={isUrgent ? "notice keeping warns" : "notice keeping"}>
      <span role={isUrgent ? "alert" : undefined}>
        {visiting.hasAMark ? "Press Apply to keep the mark that you typed." : inWords(keeping)}
      </span>
      {keeping.canWrite && !file && (
        <Button class="main" onPress={() => keeping.pickFile(name)}>
          Keep saving to a file
        </Button>
      )}
      <Button onPress={() => visiting.apply(() => keeping.download(name))}>
        Download overrides
      </Button>
      <Button disabled={state.history.length === 0} onPress={() => marking.undo()}>
        {undone ? `Undo for ${undone.student}` : "Undo"}
      </Button>
    </div>
  );
}
