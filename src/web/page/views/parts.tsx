// Small things that several views use.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Block, Tick as Standing } from "../protocol";

export function Button(props: JSX.IntrinsicElements["button"]): JSX.Element {
  return <button type="button" {...props} />;
}

/** Text in which backticks mark what can be typed. */
export function Prose({ text }: { text: string }): JSX.Element {
  const parts = text.split("`");
  if (parts.length % 2 === 0) return <>{text}</>;
  return <>{parts.map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>;
}

export function Sentences({ texts, kind }: { texts: string[]; kind: string }): JSX.Element {
  return (
    <>
      {texts.map((text) => (
        <p class={kind} key={text}>
          <Prose text={text} />
        </p>
      ))}
    </>
  );
}

function drawnBlock(block: Block): JSX.Element {
  if (block.kind === "code") return <pre>{block.text}</pre>;
  if (block.kind === "paragraph") return <Sentences kind="" texts={[block.text]} />;
  const items = block.items.map((item, at) => (
    <li key={at}>
      <Prose text={item} />
    </li>
  ));
  return block.first === null ? <ul>{items}</ul> : <ol start={block.first}>{items}</ol>;
}

/** What a teacher wrote. */
export function Blocks({ blocks }: { blocks: Block[] }): JSX.Element | null {
  return blocks.length === 0 ? null : <div class="blocks">{blocks.map(drawnBlock)}</div>;
}

const TICKS = {
  met: ["✓", "met"],
  unmet: ["", "not met"],
  unknown: ["?", "for your teacher to decide"],
  unchecked: ["…", "not checked yet"],
};

export function Tick({ tick }: { tick: Standing | "unchecked" }): JSX.Element {
  const [sign, label] = TICKS[tick];
  return (
    <span class={`tick ${tick}`} role="img" aria-label={label}>
      {sign}
    </span>
  );
}

/** On a short screen the layout follows the focus, and would move a button from under the finger. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

/** One tab stop, with the arrow keys between its tabs. */
export function Tabs<Value extends string | number>(props: {
  id: string;
  label: string;
  value: Value;
  tabs: [Value, string][];
  onChoose: (value: Value) => void;
}): JSX.Element {
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    row.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [props.value]);
  const step = ({ key, target }: KeyboardEvent): void => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const tabs = [...(row.current?.querySelectorAll("button") ?? [])];
    const next = by && tabs.at((tabs.indexOf(target as HTMLButtonElement) + by) % tabs.length);
    if (!next) return;
    next.focus();
    next.click();
  };
  return (
    <div
      id={props.id}
      class="tabs"
      role="tablist"
      aria-label={props.label}
      onKeyDown={step}
      ref={row}
    >
      {props.tabs.map(([value, text]) => (
        <Button
          role="tab"
          key={value}
          value={value}
          aria-selected={value === props.value}
          tabIndex={value === props.value ? 0 : -1}
          onMouseDown={keepFocus}
          onClick={() => props.onChoose(value)}
        >
          {text}
        </Button>
      ))}
    </div>
  );
}

/** It is open for as long as it is drawn. Escape calls `onClose`. */
export function Modal(props: {
  id: string;
  title: string;
  /** Buttons beside the title. */
  tools?: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it gives the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog
      id={props.id}
      aria-labelledby={`${props.id}-title`}
      onCancel={props.onClose}
      ref={dialog}
    >
      <div class="row">
        <h2 id={`${props.id}-title`}>{props.title}</h2>
        {props.tools}
      </div>
      {props.children}
    </dialog>
  );
}

/** For a one-line field. A form would do, but a site's frame may forbid forms. */
export function onEnter(act: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    act();
  };
}

/** Whether the keyboard is one that comes up over the page. */
export function hasTouchScreen(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}

/** A phone must not improve on code or names. */
export const VERBATIM = {
  autocapitalize: "off",
  autocomplete: "off",
  autocorrect: "off",
  spellcheck: false,
} as const;
