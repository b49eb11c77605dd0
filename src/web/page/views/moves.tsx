// The buttons for the next moves. After a tap they rest for a moment, unless the same one may well be wanted again.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Button as Move } from "../protocol";
import type { Desk } from "../student/desk";
import { Button } from "./parts";

/** The second tap of a double tap comes within this time. */
const DOUBLE_TAP = 500;

function faces(moves: Move[]): string {
  return JSON.stringify(moves.map(({ command, note }) => [command, note]));
}

interface Props {
  moves: Move[];
  /** During long work a tap would be played unseen, and much later. */
  isBusy: boolean;
  desk: Desk;
}

export function Moves({ moves, isBusy, desk }: Props): JSX.Element {
  const row = useRef<HTMLDivElement>(null);
  const [tapped, setTapped] = useState<{ move: Move; among: string } | null>(null);
  /** The command of a button that was pressed by a key, and should keep the focus. */
  const focused = useRef<string | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setTapped(null), DOUBLE_TAP);
    return () => clearTimeout(timer);
  }, [tapped]);
  const mayRepeat = tapped?.move.repeats && tapped.among === faces(moves);
  const isResting = isBusy || (tapped !== null && !mayRepeat);

  useLayoutEffect(() => {
    const active = document.activeElement;
    const isLost = active === document.body || active?.matches(":disabled");
    if (isResting || focused.current === null) return;
    const tickets = [...(row.current?.querySelectorAll("button") ?? [])];
    const same = tickets.find(({ value, disabled }) => value === focused.current && !disabled);
    if (isLost || active === same) (same ?? desk.box).focus();
    if (tapped === null) focused.current = null;
  });

  const press = (move: Move, { detail }: MouseEvent): void => {
    // A key has no count of clicks.
    focused.current = detail === 0 ? move.command : null;
    setTapped({ move, among: faces(moves) });
    desk.press(move.command);
  };
  return (
    <div
      id="moves"
      class={isResting ? "resting" : ""}
      role="group"
      aria-label="Next moves"
      ref={row}
    >
      {moves.map((move) => (
        <Button
          key={move.command}
          class={move.is_enabled ? "ticket" : "ticket off"}
          value={move.command}
          disabled={isResting || !move.is_enabled}
          onClick={(event) => press(move, event)}
        >
          {move.caption ?? <code>{move.command}</code>}
          {move.command && move.note ? ` ${move.note}` : move.note}
        </Button>
      ))}
    </div>
  );
}
