// The module on the page's own thread, for answers that need no session and no time.

import * as rust from "../../../target/page/fairground.js";
import { element } from "./dom";
import type { Assistance, Cover, Problem, View } from "./protocol";

export type Result<T, E = string> = { Ok: T } | { Err: E };

/** The names that completion offers. */
let words = "[null, []]";

/** Gives the module's bytes, for the workers. */
export async function loadModule(): Promise<ArrayBuffer> {
  const packed = atob(element("module", HTMLScriptElement).text);
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < bytes.length; at += 1) bytes[at] = packed.charCodeAt(at);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer();
}

export async function startHelper(module: ArrayBuffer): Promise<void> {
  await rust.default({ module_or_path: module });
}

export function learnWords({ vocabulary, files }: View): void {
  words = JSON.stringify([vocabulary, files]);
}

export function assist(text: string, before: string): Assistance {
  return JSON.parse(rust.assist(text, before, words));
}

export function problems(code: string): Problem[] {
  return JSON.parse(rust.problems(code));
}

export function seedOf(link: string): Result<string> {
  return JSON.parse(rust.seed(link));
}

export function playerOf(typed: string): Result<string> {
  return JSON.parse(rust.player(typed));
}

export function coverOf(assignment: string): Result<Cover> {
  return JSON.parse(rust.cover(assignment));
}

export function functionsIn(history: string[]): string {
  return rust.functions_in(asJson(history));
}

/** Rust refuses half of a character, which a cut paste can leave. */
export function asJson(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) =>
    typeof part === "string" ? part.replace(/\p{Surrogate}/gu, "\ufffd") : part,
  );
}
