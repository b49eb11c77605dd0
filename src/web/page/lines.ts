// Drawing the lines that Rust has worded.

import { element, make, show, write } from "./dom";
import type { LogLine, Role } from "./protocol";

export function remark(role: Role, text: string): LogLine {
  return { typed: false, spans: [[role, text]] };
}

/** A die keeps its brackets, unseen, so that it is copied as a terminal shows it. */
function die(text: string): Node | string {
  const bracket = (sign: string): Node => make("span", "bracket", sign);
  return text[0] === "["
    ? make("span", "die", bracket("["), text.slice(1, -1), bracket("]"))
    : text;
}

export function drawnSpan([role, text]: [Role, string]): Node | string {
  if (role === "dice") return make("span", role, ...text.split(/(\[\d+\])/).map(die));
  return role === "plain" ? text : make("span", role, text);
}

/** A command stands without its backticks, and can be tapped unless it has a gap to fill. */
function offer(text: string): Node {
  const command = text.replaceAll("`", "");
  const isWhole = /^[a-z]/.test(command) && !/[A-Z]{3}|\.\.\./.test(command);
  return make("span", isWhole ? "command offer" : "command", command);
}

export function drawnLine({ typed, spans }: LogLine): HTMLElement {
  const drawn = spans
    .filter(([role]) => role !== "hang")
    .map((span) => (span[0] === "command" && !typed ? offer(span[1]) : drawnSpan(span)));
  const line = make("div", typed ? "line typed" : "line", ...drawn);
  const lead = spans.slice(0, spans.findIndex(([role]) => role === "hang") + 1);
  const indent = lead.reduce((sum, [, text]) => sum + text.length, 0);
  if (indent > 0) line.style.setProperty("--hang", `${indent}ch`);
  return line;
}

export function showTrouble(id: string, lines: LogLine[]): void {
  write(id, ...lines.map(drawnLine));
  show(id, lines.length > 0);
  if (lines.length > 0) element(id, HTMLElement).scrollIntoView({ block: "nearest" });
}
