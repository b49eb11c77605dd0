// Finding and making elements. Text only ever enters the page as text.

import type { Span } from "./protocol";

export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...content: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...content);
  return made;
}

/** A die keeps its brackets, unseen, so that it is copied as a terminal shows it. */
function die(text: string): Node | string {
  const bracket = (sign: string): Node => make("span", "bracket", sign);
  return text[0] === "["
    ? make("span", "die", bracket("["), text.slice(1, -1), bracket("]"))
    : text;
}

export function drawn([role, text]: Span): Node | string {
  if (role === "dice") return make("span", role, ...text.split(/(\[\d+\])/).map(die));
  return role === "plain" ? text : make("span", role, text);
}

export function download(name: string, text: string): void {
  const link = make("a", "");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // The browser may first ask where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}
