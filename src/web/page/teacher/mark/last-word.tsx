// What the teacher says of a student's whole mark, and of whose their work is.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Dossier } from "../../protocol";
import { Field } from "../field";
import { Button, Choice } from "../parts";
import type { Visiting } from "./visiting";

interface Props {
  visiting: Visiting;
  dossier: Dossier;
  /** The gradebook's students, each with a key. */
  people: [string, string][];
}

/** A second Enter or tap must not adjust twice. */
function useSubmit(act: () => Promise<void>): (event: Event) => Promise<void> {
  const [isBusy, setBusy] = useState(false);
  return async (event) => {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    await act();
    setBusy(false);
  };
}

function WholeMark({ visiting }: Props): JSX.Element {
  const { mark, isLeaving } = visiting.state;
  const submit = useSubmit(() => visiting.apply());
  const box = (name: keyof typeof mark) => ({
    name,
    value: mark[name],
    isLocked: isLeaving,
    onType: (value: string) => visiting.set({ mark: { ...mark, [name]: value } }),
  });
  return (
    <form class="row settings" onSubmit={submit}>
      <Field label="Set the mark to" {...box("score")} />
      <Field label="or adjust it by" example="-10%" {...box("adjust")} />
      <Field label="Reason, for their note" {...box("reason")} />
      <button type="submit">Apply</button>
    </form>
  );
}

function Ownership({ visiting, dossier: { submissions }, people }: Props): JSX.Element {
  const [[chosen, choose], [typed, setTyped]] = [useState(""), useState("")];
  const file = submissions.includes(chosen) ? chosen : (submissions[0] ?? "");
  const submit = useSubmit(async () => {
    const owner = people.find(([title]) => title === typed)?.[1] ?? typed.trim();
    if (owner && (await visiting.overrule({ kind: "owner", file, owner }))) setTyped("");
  });
  return (
    <form class="row settings" onSubmit={submit}>
      <Choice
        label="Work that is not theirs"
        value={file}
        options={submissions.map((name) => [name, name])}
        onChoose={choose}
      />
      <Field name="owner" label="Whose is it?" list="people" value={typed} onType={setTyped} />
      <datalist id="people">
        {people.map(([title, key]) => (
          <option key={key} value={title} />
        ))}
      </datalist>
      <button type="submit">Give it to them</button>
    </form>
  );
}

export function LastWord(props: Props): JSX.Element {
  const { visiting, dossier } = props;
  return (
    <div class="last-word">
      <h3>The whole mark</h3>
      <ul class="plain chips">
        {dossier.rulings.map(([line, words]) => (
          <li key={words}>
            <span>{words}</span>
            <Button
              aria-label={`Take back: ${words}`}
              onPress={() => visiting.overrule({ kind: "remove", line })}
            >
              Take back
            </Button>
          </li>
        ))}
      </ul>
      <WholeMark {...props} />
      {dossier.submissions.length > 0 && <Ownership {...props} />}
    </div>
  );
}
