// The module on the page's own thread, for answers that need no session and no time.

import * as rust from "../../../target/page/fairground.js";
import { unpacked } from "./packed";
import type { Assistance, CodeFile, Cover, Problem, View } from "./protocol";

export type Result<T, E = string> = { Ok: T } | { Err: E };

/** The names that completion offers. */
let words = "[null, []]";

/** Gives the module's bytes, for the workers. */
export function loadModule(): Promise<ArrayBuffer> {
  return unpacked("module").arrayBuffer();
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

export function problems(name: string, text: string): Problem[] {
  return JSON.parse(rust.problems(name, text));
}

export function newFileName(typed: string, taken: string[]): Result<string> {
  return JSON.parse(rust.new_file_name(typed, asJson(taken)));
}

/** The recording to hand in, or null if it would be empty. */
export function withFiles(recording: string, files: CodeFile[]): string | null {
  return JSON.parse(rust.with_files(recording, asJson(files)));
}

export function filesOfOldWork(recording: string, code: string): CodeFile[] {
  return JSON.parse(rust.files_of_old_work(recording, code));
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
