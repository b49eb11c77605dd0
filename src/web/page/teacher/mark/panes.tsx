// A student's files, game, note and working. Nothing that they handed in is ever markup.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Dossier, LogLine } from "../../protocol";
import { Tabs } from "../../views/parts";
import { Field } from "../field";
import { Button, Lines, Scrolling, Trouble } from "../parts";
import type { OpenFile, Pane, Reading } from "./reading";

/** Of a game, so many steps before the chosen one stay in sight. */
const STEPS_SHOWN = 20;

interface Props {
  reading: Reading;
}

function Running({ reading }: Props): JSX.Element | null {
  const { run } = reading.state;
  const [line, setLine] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    setLine("");
    void reading.answer(line);
  };
  if (!run) return null;
  return (
    <>
      <Scrolling label="What it prints" class="output" follows={run}>
        <Lines lines={run.screen} />
      </Scrolling>
      {run.isAsking && (
        <form class="row settings" onSubmit={submit}>
          <Field name="typed" label="Your answer to it" isCode value={line} onType={setLine} />
          <button type="submit">Enter</button>
        </form>
      )}
    </>
  );
}

function FilePane({ reading, file }: Props & { file: OpenFile }): JSX.Element {
  const { name, view, address } = file;
  return (
    <>
      <Scrolling key={name} label={name} class={view.kind === "text" ? "listing" : "document"}>
        {view.kind === "text" && <Lines lines={view.lines} />}
        {view.kind === "prose" && <Lines lines={view.lines} />}
        {view.kind === "picture" && <img src={address} alt={name} />}
        {view.kind === "other" && <p>{view.why}</p>}
        {view.kind === "pdf" && (
          <a href={address} target="_blank" rel="noopener">
            Open this PDF in a new tab
          </a>
        )}
      </Scrolling>
      <Running reading={reading} />
      <div class="row">
        {view.kind === "text" && view.can_run && (
          <Button id="run-program" onPress={() => reading.start()}>
            {reading.state.run ? "Run it again" : "Run it"}
          </Button>
        )}
        <Button onPress={() => reading.save()}>Save this file</Button>
      </div>
    </>
  );
}

function Game({ steps }: { steps: LogLine[][] }): JSX.Element {
  const [at, setAt] = useState(1);
  const go = (to: number): void => setAt(Math.min(Math.max(to, 1), steps.length));
  return (
    <>
      <Scrolling label="Their game" class="document" follows={at}>
        <Lines lines={steps.slice(Math.max(0, at - STEPS_SHOWN), at).flat()} />
      </Scrolling>
      <div class="row">
        <button type="button" onClick={() => go(at - 1)}>
          Step back
        </button>
        <button type="button" onClick={() => go(at + 1)}>
          Step on
        </button>
        <input
          type="range"
          aria-label="Step"
          min={1}
          max={steps.length}
          value={at}
          onInput={({ currentTarget }) => go(currentTarget.valueAsNumber)}
        />
        <span>
          Step {at} of {steps.length}
        </span>
      </div>
    </>
  );
}

export function Panes({ reading, dossier }: Props & { dossier: Dossier }): JSX.Element {
  const { pane, file, steps, trouble } = reading.state;
  const tabs: [Pane, string][] = dossier.files.map((name, at) => [at, name]);
  if (dossier.has_a_game) tabs.push(["game", "Their game"]);
  tabs.push(["note", "Their note"], ["working", "The working"]);
  return (
    <div class="panes">
      <Tabs
        id="their-work"
        label="Their work"
        value={pane}
        tabs={tabs}
        onChoose={(next) => reading.show(next)}
      />
      <Trouble lines={trouble} />
      {file && <FilePane reading={reading} file={file} />}
      {steps.length > 0 && <Game steps={steps} />}
      {(pane === "note" || pane === "working") && (
        <Scrolling key={pane} label={`The ${pane}`} class="document">
          <pre>{dossier[pane] || "They handed in nothing."}</pre>
        </Scrolling>
      )}
    </div>
  );
}
