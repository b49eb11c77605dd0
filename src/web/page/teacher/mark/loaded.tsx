// The list of the files that are loaded, from which each can be removed.

import type { JSX } from "preact";
import type { Job, Picked } from "../../protocol";
import { Button } from "../parts";
import { hasOverrides, withClass, withGradebook, withScheme } from "./job";
import type { Marking } from "./marking";

/** More loose files than these are listed as one. */
const MOST_LOOSE = 3;

const SCHEME = [
  ["assignment", "Assignment"],
  ["rubric", "Rubric"],
  ["rules", "House rules"],
  ["story", "Story"],
] as const;

interface Item {
  kind: string;
  name: string;
  note?: string;
  remove(marking: Marking): Promise<void>;
}

function editing(change: (job: Job) => Job): Item["remove"] {
  return (marking) => marking.edit(change);
}

function workOf({ class: { files, folders } }: Job): Item[] {
  const loose = files.filter(({ name }) => !/\.zip$/i.test(name));
  const together = loose.length > MOST_LOOSE ? loose : [];
  const item = (name: string, group: Picked[]): Item => ({
    kind: "Work",
    name,
    remove: editing((job) =>
      withClass(job, { files: job.class.files.filter((file) => !group.includes(file)) }),
    ),
  });
  return [
    ...folders.map((folder) => ({
      kind: "Folder",
      name: folder.name,
      note: `${folder.files.length} files`,
      remove: editing((job) =>
        withClass(job, { folders: job.class.folders.filter((other) => other !== folder) }),
      ),
    })),
    ...files.filter((file) => !together.includes(file)).map((file) => item(file.name, [file])),
    ...(together.length > 0 ? [item(`${together.length} files`, together)] : []),
  ];
}

export function loadedOf(job: Job, about: Map<number, string>): Item[] {
  const one = (kind: string, file: Picked | null, without: (job: Job) => Job): Item[] =>
    file ? [{ kind, name: file.name, note: about.get(file.index), remove: editing(without) }] : [];
  const scheme = SCHEME.flatMap(([key, kind]) => {
    const isUnused = job.scheme.assignment !== null && key !== "assignment";
    const items = one(kind, job.scheme[key], (earlier) => withScheme(earlier, { [key]: null }));
    return items.map((item) =>
      isUnused ? { ...item, note: "not used: the assignment decides" } : item,
    );
  });
  const overrides: Item = {
    kind: "Your",
    name: "overrides",
    remove: (marking) => marking.removeOverrides(),
  };
  return [
    ...scheme,
    ...one("Gradebook", job.class.gradebook, (earlier) => withGradebook(earlier, null)),
    ...workOf(job),
    ...(hasOverrides(job) ? [overrides] : []),
  ];
}

export function Loaded({ marking, items }: { marking: Marking; items: Item[] }): JSX.Element {
  return (
    <ul class="plain chips" aria-label="Loaded files">
      {items.map(({ kind, name, note, remove }, at) => (
        <li key={at}>
          <span>
            <strong>{kind}</strong> {name} <span class="faint">{note}</span>
          </span>
          <Button aria-label={`Remove ${name}`} onPress={() => remove(marking)}>
            Remove
          </Button>
        </li>
      ))}
    </ul>
  );
}
