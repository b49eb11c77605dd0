// The editor's files, as values.

import type { CodeFile } from "./protocol";

/** Names that differ only in letter case are one file, as they are for the judge. */
export function isNamed(name: string, other: string): boolean {
  return name.toLowerCase() === other.toLowerCase();
}

export function named(files: CodeFile[], name: string): CodeFile | undefined {
  return files.find((file) => isNamed(file.name, name));
}

export function isSame(files: CodeFile[], others: CodeFile[]): boolean {
  const isThere = ({ name, text, edited }: CodeFile): boolean =>
    others.some((other) => other.name === name && other.text === text && other.edited === edited);
  return files.length === others.length && files.every(isThere);
}

/** The one that was changed last, or else the first. */
export function latest(files: CodeFile[]): CodeFile | undefined {
  return [...files].sort((one, other) => other.edited - one.edited)[0];
}

/** Sets a file's text, or adds the file. It is then the latest. */
export function withText(files: CodeFile[], name: string, text: string): CodeFile[] {
  const [known, edited] = [named(files, name), (latest(files)?.edited ?? 0) + 1];
  if (!known) return [...files, { name, text, edited }];
  return files.map((file) => (file === known ? { ...known, text, edited } : file));
}

/** Whether taking this file in would cost a text that the student wrote. */
export function replacesText(files: CodeFile[], { name, text }: CodeFile): boolean {
  const known = named(files, name);
  return known !== undefined && known.edited > 0 && known.text.trim() !== "" && known.text !== text;
}

/** The files that come keep their order in time, since the latest to define a function is marked. */
export function merged(files: CodeFile[], coming: CodeFile[]): CodeFile[] {
  let all = files;
  for (const { name, text } of [...coming].sort((one, other) => one.edited - other.edited)) {
    const known = named(all, name);
    if (known?.edited !== 0 || known.text !== text) all = withText(all, name, text);
  }
  return all;
}

/** The names of the files that have been changed, added or removed. */
export function changedSince(before: CodeFile[], now: CodeFile[]): string[] {
  const names = new Set([...before, ...now].map(({ name }) => name));
  return [...names].filter((name) => named(before, name)?.text !== named(now, name)?.text);
}
