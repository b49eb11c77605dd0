// The address alone says which work a tab shows, so a link always leads to the same work.

import { element } from "./dom";
import { seedOf } from "./helper";

/** The work of the page's plain address. */
export const OWN = "own";
export const TEACHER = "teacher";

/** The students' copy, in a page that was made for one assignment. */
export const embedded: string | undefined = ((text: string) =>
  text ? JSON.parse(text) : undefined)(element("assignment", HTMLScriptElement).text.trim());

export function idOfSeed(seed: string): string {
  return `seed:${seed}`;
}

/** `web/keeping.rs` has the same form. */
export function idOfHomework(identity: string, player: string): string {
  return `set:${identity}:${player}`;
}

export function seedIn(id: string): string | null {
  return id.startsWith("seed:") ? id.slice("seed:".length) : null;
}

function parameter(name: string): string | undefined {
  // In a link that someone has typed, a plus is a plus.
  const typed = [location.hash, location.search].map((part) =>
    part.slice(1).replaceAll("+", "%2B"),
  );
  const all = [...new URLSearchParams(typed.join("&"))];
  return all.find(([key]) => key.toLowerCase() === name)?.[1];
}

export function isTeachers(): boolean {
  return embedded === undefined && parameter(TEACHER) !== undefined;
}

/** No id stands for the page's own assignment. `slip` says why a link's seed is not used. */
export function addressed(): { id?: string; slip?: string } {
  const [work, link] = [parameter("work"), parameter("seed")];
  if (work) return { id: work };
  if (embedded !== undefined) return {};
  const seed = link === undefined ? undefined : seedOf(link);
  return seed && "Ok" in seed ? { id: idOfSeed(seed.Ok) } : { id: OWN, slip: seed?.Err };
}

export function hashOf(id: string): string {
  const seed = seedIn(id);
  return seed === null ? `work=${encodeURIComponent(id)}` : `seed=${encodeURIComponent(seed)}`;
}

/** The next person must not play on the last one's seed. */
export function dropLink(): void {
  try {
    history.replaceState(
      null,
      "",
      location.href.replace(/#.*/, "").replace(/([?&])seed=[^&]*/i, "$1"),
    );
  } catch {
    // A sandboxed frame may change its hash, and nothing more.
    location.hash = "";
  }
}
