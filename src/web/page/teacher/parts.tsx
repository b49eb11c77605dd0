// The small parts that both Set and Mark are made of.

import type { ButtonHTMLAttributes, ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { LogLine } from "../protocol";
import { drawnLine, drawnSpan } from "../views/line";
import { Prose } from "../views/parts";
import type { Work } from "./office";

/** Exactly as they are, as a student's own text must be. */
export function Lines({ lines }: { lines: LogLine[] }): JSX.Element {
  return (
    <>
      {lines.map(({ spans }, line) => (
        <div class="line" key={line}>
          {spans.map(drawnSpan)}
        </div>
      ))}
    </>
  );
}

export function capitalised(text: string): string {
  return text.replace(/^./, (first) => first.toUpperCase());
}

export function Button({
  onPress,
  ...rest
}: { onPress: () => unknown } & ButtonHTMLAttributes): JSX.Element {
  // The second click of a double click is no second wish.
  return <button type="button" {...rest} onClick={({ detail }) => detail > 1 || onPress()} />;
}

export function Trouble({ lines }: { lines: LogLine[] }): JSX.Element | null {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void box.current?.scrollIntoView({ block: "nearest" }), [lines]);
  return lines.length === 0 ? null : (
    <div class="trouble" role="alert" ref={box}>
      {lines.map(drawnLine)}
    </div>
  );
}

export function Working({ work, stop }: { work: Work; stop: () => void }): JSX.Element | null {
  if (!work) return null;
  return (
    <div class="notice working">
      <progress aria-label="Working" {...(work.share === undefined ? {} : { value: work.share })} />
      <Button onPress={stop}>Stop</Button>
    </div>
  );
}

/** It is emptied each time, so that the same file can be picked again. */
export function Picker(props: {
  id: string;
  label: string;
  takes?: "files" | "folder";
  onPick: (files: File[]) => unknown;
}): JSX.Element {
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    props.onPick([...(currentTarget.files ?? [])]);
    currentTarget.value = "";
  };
  const folder = props.takes === "folder" ? { webkitdirectory: true } : {};
  return (
    <label class="picker">
      {props.label}
      <input
        id={props.id}
        type="file"
        multiple={props.takes === "files"}
        {...folder}
        onChange={take}
      />
    </label>
  );
}

export function Tick(props: {
  label: string;
  isTicked: boolean;
  about?: string;
  onTick: (isTicked: boolean) => unknown;
}): JSX.Element {
  const id = useId();
  return (
    <div class="ticked">
      <label>
        <input
          type="checkbox"
          checked={props.isTicked}
          aria-describedby={props.about && id}
          onChange={({ currentTarget }) => props.onTick(currentTarget.checked)}
        />
        {props.label}
      </label>
      {props.about && (
        <p id={id} class="faint">
          <Prose text={props.about} />
        </p>
      )}
    </div>
  );
}

export function Choice<Value extends string>(props: {
  label: string;
  value: Value;
  options: [Value, string][];
  onChoose: (value: Value) => unknown;
}): JSX.Element {
  const id = useId();
  return (
    <div class="labelled">
      <label for={id}>{props.label}</label>
      <select
        id={id}
        value={props.value}
        onChange={({ currentTarget }) => props.onChoose(currentTarget.value as Value)}
      >
        {props.options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** What scrolls must be within the keyboard's reach. */
export function Scrolling(props: {
  label: string;
  class: string;
  /** It scrolls to its end whenever this changes. */
  follows?: unknown;
  children: ComponentChildren;
}): JSX.Element {
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (props.follows !== undefined) box.current?.scrollTo(0, box.current.scrollHeight);
  }, [props.follows]);
  return (
    <section class={`scrolling ${props.class}`} aria-label={props.label} tabIndex={0} ref={box}>
      {props.children}
    </section>
  );
}
