// The output, and under it the status line, the next moves and the command box.

import type { JSX } from "preact";
import type { State } from "../state";
import type { Desk } from "../student/desk";
import { drawnSpan } from "./line";
import { Log } from "./log";
import { Moves } from "./moves";
import { Button, VERBATIM } from "./parts";

interface Props {
  state: State;
  desk: Desk;
}

function Status({ label }: { label: string }): JSX.Element {
  const text = label.replace(/ ?> $/, "").trim();
  const parts = text ? text.split(/( \| )/) : [];
  return (
    <p id="status" role="status">
      {parts.map((part, at) => (
        <span key={at} class={at % 2 ? "bar" : "part"}>
          {part}
        </span>
      ))}
    </p>
  );
}

function Offers({ state: { offers }, desk }: Props): JSX.Element {
  return (
    <div id="offers" role="group" aria-label="Completions">
      {offers?.offers.map((word) => (
        <Button key={word} tabIndex={-1} onClick={() => desk.box.take(offers.kept, word)}>
          {word.trim()}
        </Button>
      ))}
    </div>
  );
}

function Entry({ state, desk }: Props): JSX.Element {
  const { view, tasks, check, paint } = state;
  const isAsking = typeof view?.question === "string";
  const isStarting = view === null && state.turns.length === 0;
  const jobs = tasks + Number(isStarting || check !== "done");
  const stop = ({ detail }: MouseEvent): void => {
    desk.interrupt();
    // The button is about to be disabled, and a key must not lose its place.
    if (detail === 0) desk.box.focus();
  };
  return (
    <div id="entry" data-waiting={jobs}>
      {isAsking && <p class="faint">Type your answer above, or</p>}
      <div class="field" hidden={isAsking}>
        {/* The same text in colour, behind the box. It also gives the box its height. */}
        <div id="paint" aria-hidden="true">
          {paint.map(drawnSpan)}
        </div>
        <textarea
          id="command"
          aria-label="Command"
          aria-describedby="status"
          rows={1}
          placeholder={view?.homework?.has_play === false ? "Try a function" : "Type a command"}
          title="Enter runs it, and Shift+Enter adds a line"
          enterkeyhint="send"
          onInput={(event) => desk.box.changed(event)}
          onKeyDown={(event) => desk.box.keyDown(event)}
          ref={desk.box.element}
          {...VERBATIM}
        />
      </div>
      <Button id="run" class="main" hidden={isAsking} onClick={() => desk.box.submit()}>
        Run
      </Button>
      <Button
        id="stop"
        title="Escape, or Ctrl-C"
        disabled={jobs === 0 && !view?.is_waiting}
        onClick={stop}
      >
        Stop
      </Button>
    </div>
  );
}

export function Console({ state, desk }: Props): JSX.Element {
  const { view, waiting, progress } = state;
  const hasPlay = view?.homework?.has_play !== false && typeof view?.question !== "string";
  return (
    <div id="console" class={hasPlay ? "with-play" : ""}>
      <div class="booth">
        <Log state={state} desk={desk} />
        {progress && waiting.length > 0 && (
          <p id="waiting">Waiting to run: {waiting.map(({ text }) => text).join("; ")}</p>
        )}
        {progress && (
          <progress
            id="progress"
            aria-label="Working"
            {...(progress.share === undefined ? {} : { value: progress.share })}
          />
        )}
      </div>
      <Status label={view?.status ?? ""} />
      <div class="choices">
        <Moves moves={view?.moves ?? []} isBusy={progress !== null} desk={desk} />
        <Offers state={state} desk={desk} />
      </div>
      <Entry state={state} desk={desk} />
    </div>
  );
}
