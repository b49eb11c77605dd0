// Asking who is doing a homework.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { playerOf } from "../helper";
import type { Welcome } from "../state";
import { Button, onEnter, VERBATIM } from "./parts";

export function Username({ title, correcting, take, back }: Welcome): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [slip, setSlip] = useState("");
  useLayoutEffect(() => {
    if (!field.current) return;
    field.current.value = correcting?.player ?? "";
    field.current.focus();
  }, [correcting]);
  const start = (): void => {
    const player = playerOf(field.current?.value ?? "");
    setSlip("Err" in player ? `Try again: ${player.Err}.` : "");
    if ("Ok" in player) take(player.Ok);
    else field.current?.focus();
  };
  return (
    <section id="welcome" class="card" aria-labelledby="welcome-title">
      <h2 id="welcome-title">{title}</h2>
      <div class="labelled">
        <label for="username">Username</label>
        <input
          id="username"
          aria-describedby="username-hint username-slip"
          enterkeyhint="go"
          onKeyDown={onEnter(start)}
          ref={field}
          {...VERBATIM}
        />
        <p id="username-hint" class="faint">
          The one that you have at school, or your school email address. Your teacher finds your
          work by it, so check the spelling.
        </p>
        <p id="username-slip" class="slip" aria-live="polite">
          {slip}
        </p>
      </div>
      {correcting && (
        <p>{correcting.effect} If this is someone else's work, press Start afresh instead.</p>
      )}
      <div class="row">
        <Button id="begin" class="main" onClick={start}>
          Start
        </Button>
        {back && <Button onClick={back}>Back</Button>}
      </div>
    </section>
  );
}
