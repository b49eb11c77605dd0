// One student: their files on one side, and their goals and mark on the other.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Dossier, Results } from "../../protocol";
import { Button, Trouble } from "../parts";
import { LastWord } from "./last-word";
import type { Marking } from "./marking";
import { OverridesBar } from "./overrides-bar";
import { Panes } from "./panes";
import { ScoredGoal } from "./scored-goal";
import { Notes } from "./table";

interface Props {
  marking: Marking;
  dossier: Dossier;
  results: Results;
  children: ComponentChildren;
}

function Heading({ marking: { visiting } }: { marking: Marking }): JSX.Element {
  const { row, waiting } = visiting;
  const way = (text: string, student: string | undefined, kind = ""): JSX.Element => (
    <button
      type="button"
      class={kind}
      disabled={student === undefined}
      onClick={() => visiting.goTo(student)}
    >
      {text}
    </button>
  );
  return (
    <div class="row">
      <h2 id="dossier-title" tabIndex={-1}>
        {row?.student}: {row?.mark}
      </h2>
      {way("Previous", visiting.neighbour(-1))}
      {way("Next", visiting.neighbour(1))}
      {waiting.length > 0 && way(`Next to score (${waiting.length})`, waiting[0], "main")}
      <Button onPress={() => visiting.close()}>Close</Button>
    </div>
  );
}

export function DossierView({ marking, dossier, results, children }: Props): JSX.Element {
  const { visiting } = marking;
  const { student, trouble, troubled } = visiting.state;
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // Escape must first save what is typed. A browser may close the dialog all the same.
  const cancel = (event: Event): void => {
    event.preventDefault();
    void visiting.close();
  };
  const isDone = !results.rows.some(({ needs_a_score }) => needs_a_score);
  const isByHand = dossier.goals.some(({ is_by_hand }) => is_by_hand);
  return (
    <dialog
      id="dossier"
      aria-labelledby="dossier-title"
      ref={dialog}
      onCancel={cancel}
      onClose={() => dialog.current?.isConnected && dialog.current.showModal()}
    >
      {children}
      <Heading marking={marking} />
      {visiting.row && (
        <p class={visiting.row.needs_attention ? "notes attention" : "notes"}>
          <Notes row={visiting.row} />
        </p>
      )}
      <div class="sides" key={student}>
        <Panes reading={visiting.reading} dossier={dossier} />
        <div class="verdicts">
          {isByHand && isDone && <p class="good">Nobody else needs a score.</p>}
          <ol class="plain">
            {dossier.goals.map((goal, at) => (
              <ScoredGoal
                key={at}
                visiting={visiting}
                index={at}
                goal={goal}
                fileName={dossier.files[goal.file ?? -1]}
                remarks={results.goals[at]?.remarks ?? []}
              />
            ))}
          </ol>
          <LastWord visiting={visiting} dossier={dossier} people={results.people} />
          {troubled === undefined && <Trouble lines={trouble} />}
        </div>
      </div>
      <OverridesBar marking={marking} />
    </dialog>
  );
}
