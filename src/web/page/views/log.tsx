// The output, with the place for an answer at its end.

import { createRef, type JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { drawn, type State, type Turn } from "../state";
import type { Desk } from "../student/desk";
import { drawnLine } from "./line";
import { Button, hasTouchScreen, keepFocus, onEnter, VERBATIM } from "./parts";

const WIDEST = 100;
/** While the output is behind another tab of a phone, it has the width of the page. */
const CHARACTER_PIXELS = 9.5;

const ruler = createRef<HTMLDivElement>();

/** How many characters fit on a line. */
export function columns(): number {
  const character = (ruler.current?.children[0]?.getBoundingClientRect().width ?? 0) / WIDEST;
  const fitting = character
    ? (ruler.current?.clientWidth ?? 0) / character
    : innerWidth / CHARACTER_PIXELS;
  return Math.min(WIDEST, Math.floor(fitting) || WIDEST);
}

function Lines({ turn }: { turn: Turn }): JSX.Element {
  return useMemo(() => <div class="turn">{turn.lines.map(drawnLine)}</div>, [turn]);
}

/** It stays between a program's questions, so that a phone's keyboard does too. */
function Answer({ question, desk }: { question: string; desk: Desk }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const element = field.current;
    element?.focus();
    return () => {
      // When the program has ended, a phone's keyboard would only cover the results.
      if (document.activeElement === element && !hasTouchScreen())
        void drawn().then(() => desk.box.focus());
    };
  }, []);
  const send = (): void => {
    if (!field.current) return;
    desk.type(field.current.value);
    field.current.value = "";
    field.current.focus();
  };
  return (
    <div class="asking">
      <span id="asked">{question}</span>
      <div>
        <input
          id="answer"
          aria-label="Answer"
          aria-describedby="asked"
          enterkeyhint="send"
          onKeyDown={onEnter(send)}
          ref={field}
          {...VERBATIM}
        />
        <Button class="main" onMouseDown={keepFocus} onClick={send}>
          Enter
        </Button>
      </div>
    </div>
  );
}

export function Log({ state, desk }: { state: State; desk: Desk }): JSX.Element {
  const { turns, unfinishedLine, view, tasks } = state;
  const question = view?.question ?? null;
  const sheet = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  const follow = (): void => {
    if (isAtEnd.current) sheet.current?.scrollTo(0, sheet.current.scrollHeight);
  };
  useLayoutEffect(() => {
    isAtEnd.current = !turns.at(-1)?.readsFromTop;
    const last = sheet.current?.querySelector<HTMLElement>(".turn:last-child");
    const top = last?.querySelector<HTMLElement>(".line:has(.heading)") ?? last;
    if (isAtEnd.current) follow();
    else if (top) sheet.current?.scrollTo(0, top.offsetTop - (ruler.current?.offsetTop ?? 0));
  }, [turns, question, unfinishedLine]);
  // A rotation, a keyboard or more buttons must not hide the latest lines.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    if (sheet.current) observer.observe(sheet.current);
    return () => observer.disconnect();
  }, []);
  const lookBack = (): void => {
    isAtEnd.current = false;
  };
  const takeOffer = ({ target }: MouseEvent): void => {
    if (target instanceof HTMLElement && target.matches(".offer")) desk.suggest(target.textContent);
  };
  return (
    <>
      <div class="sheet" aria-hidden="true">
        <div id="ruler" ref={ruler}>
          <span />
        </div>
      </div>
      <div class="sheet" onWheel={lookBack} onTouchMove={lookBack} ref={sheet}>
        <div
          id="log"
          role="log"
          aria-label="Output"
          tabIndex={0}
          onClick={takeOffer}
          onKeyDown={lookBack}
        >
          {turns.map((turn) => (
            <Lines key={turn.key} turn={turn} />
          ))}
        </div>
        {question !== null ? (
          <Answer question={tasks > 0 ? unfinishedLine : question} desk={desk} />
        ) : (
          unfinishedLine && <div class="line">{unfinishedLine}</div>
        )}
      </div>
    </>
  );
}
