// A labelled box for text, with room for its mistake.

import type { JSX, TargetedKeyboardEvent } from "preact";
import { useId } from "preact/hooks";
import { Prose } from "../views/parts";
import { capitalised } from "./parts";

/** A longer text scrolls. */
const MOST_ROWS = 30;

export interface Look {
  label: string;
  hint?: string;
  example?: string;
  /** With these it is a text area, which grows with its text. */
  rows?: number;
  isCode?: boolean;
  isNumber?: boolean;
}

interface Props extends Look {
  name?: string;
  value: string;
  /** The id of a list of suggestions. */
  list?: string;
  isLocked?: boolean;
  slips?: string[];
  cautions?: string[];
  onType: (value: string) => unknown;
}

/** Enter keeps the indent, and adds one after a colon. */
function indent(event: TargetedKeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.isComposing) return;
  const { value, selectionStart } = event.currentTarget;
  const line = value.slice(0, selectionStart).split("\n").at(-1) ?? "";
  const spaces = (/^ */.exec(line)?.[0] ?? "") + (line.trimEnd().endsWith(":") ? "    " : "");
  // Unlike a change of its value, this can be undone.
  if (document.execCommand("insertText", false, `\n${spaces}`)) event.preventDefault();
}

export function Messages(props: { slips?: string[]; cautions?: string[] }): JSX.Element {
  const all = (kind: string, messages: string[] = []): JSX.Element[] =>
    messages.map((message) => (
      <p class={kind} key={message} tabIndex={-1}>
        <Prose text={capitalised(message)} />
      </p>
    ));
  return (
    <div aria-live="polite">
      {all("slip", props.slips)}
      {all("caution", props.cautions)}
    </div>
  );
}

export function Field(props: Props): JSX.Element {
  const { name, value, rows, isCode, slips = [] } = props;
  const id = useId();
  const control = {
    id,
    name,
    value,
    class: isCode ? "code" : undefined,
    placeholder: props.example,
    autocomplete: "off",
    readOnly: props.isLocked,
    spellcheck: !isCode,
    "aria-describedby": `${id}-notes`,
    "aria-invalid": slips.length > 0,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      props.onType(currentTarget.value),
  };
  return (
    <div class="labelled" data-field={name}>
      <label for={id}>{props.label}</label>
      {rows ? (
        <textarea
          {...control}
          rows={Math.max(rows, Math.min(value.split("\n").length, MOST_ROWS))}
          onKeyDown={name === "solution" || name === "starter" ? indent : undefined}
        />
      ) : (
        <input {...control} list={props.list} inputMode={props.isNumber ? "decimal" : undefined} />
      )}
      <div id={`${id}-notes`}>
        <Messages slips={slips} cautions={props.cautions} />
        {props.hint && (
          <p class="faint">
            <Prose text={props.hint} />
          </p>
        )}
      </div>
    </div>
  );
}
