// Drawing the lines that Rust has worded.

import type { ComponentChild, JSX } from "preact";
import type { LogLine, Role } from "../protocol";

/** A die keeps its brackets, unseen, so that it is copied as a terminal shows it. */
function die(text: string): ComponentChild {
  if (text[0] !== "[") return text;
  return (
    <span class="die">
      <span class="bracket">[</span>
      {text.slice(1, -1)}
      <span class="bracket">]</span>
    </span>
  );
}

export function drawnSpan([role, text]: [Role, string]): ComponentChild {
  if (role === "plain") return text;
  return <span class={role}>{role === "dice" ? text.split(/(\[\d+\])/).map(die) : text}</span>;
}

/** A command stands without its backticks, and can be tapped unless it has a gap to fill. */
function offer(text: string): JSX.Element {
  const command = text.replaceAll("`", "");
  const isWhole = /^[a-z]/.test(command) && !/[A-Z]{3}|\.\.\.|: $/.test(command);
  return <span class={isWhole ? "command offer" : "command"}>{command}</span>;
}

export function drawnLine({ typed, spans }: LogLine): JSX.Element {
  const lead = spans.slice(0, spans.findIndex(([role]) => role === "hang") + 1);
  const indent = lead.reduce((sum, [, text]) => sum + text.length, 0);
  return (
    <div
      class={typed ? "line typed" : "line"}
      style={indent > 0 ? { "--hang": `${indent}ch` } : undefined}
    >
      {spans
        .filter(([role]) => role !== "hang")
        .map((span) => (span[0] === "command" && !typed ? offer(span[1]) : drawnSpan(span)))}
    </div>
  );
}
