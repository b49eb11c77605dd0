// The files that are loaded for marking, as a job and as a list that the teacher can change.

import { button, make } from "../dom";
import type { FileSort, Folder, Job, Picked } from "../protocol";

export function emptyJob(): Job {
  return {
    scheme: { assignment: null, rubric: null, rules: null, story: null },
    class: { files: [], folders: [], gradebook: null, system: null },
    overrides: [],
    column: null,
    out_of: null,
  };
}

/** What the job still lacks, in words. */
export function lacking({ scheme, class: { files, folders } }: Job): string[] {
  const hasScheme = scheme.assignment !== null || scheme.rubric !== null;
  return [
    ...(files.length + folders.length > 0 ? [] : ["the students' work"]),
    ...(hasScheme ? [] : ["your assignment file, or a rubric"]),
  ];
}

/** A file of which a job has only one takes the place of the earlier. */
export function addFile(job: Job, file: Picked, sort: Exclude<FileSort, "overrides">): void {
  // A student's script of `expect` lines must not take the place of the assignment.
  const isTheirs =
    sort === "rubric" && job.scheme.assignment !== null && !/\.rubric/i.test(file.name);
  if (isTheirs || sort === "download" || sort === "submission") job.class.files.push(file);
  else if (sort === "gradebook") [job.class.gradebook, job.column] = [file, null];
  else job.scheme[sort] = file;
  if (sort === "assignment") job.scheme.rubric = null;
  if (sort === "rubric" && !isTheirs) job.scheme.assignment = null;
}

/** The teacher's own files may lie in the class's folder, and are no submissions. */
export function withoutOwnFiles(job: Job): Job {
  const own = [...Object.values(job.scheme), job.class.gradebook];
  const isOwn = (file: Picked): boolean =>
    own.some((known) => known?.name === file.name && known.size === file.size);
  const folders = job.class.folders.map(
    (folder): Folder => ({ ...folder, files: folder.files.filter((file) => !isOwn(file)) }),
  );
  return { ...job, class: { ...job.class, folders } };
}

export function listed(
  job: Job,
  about: Map<number, string>,
  change: (edit: (job: Job) => void) => void,
  dropOverrides: () => void,
): HTMLElement[] {
  const item = (
    kind: string,
    name: string,
    note: string | undefined,
    remove?: (job: Job) => void,
  ): HTMLElement => {
    const cross = button("Remove", () => (remove ? change(remove) : dropOverrides()));
    cross.ariaLabel = `Remove ${name}`;
    return make(
      "li",
      "",
      make("span", "", make("strong", "", kind), ` ${name} `, make("span", "faint", note ?? "")),
      cross,
    );
  };
  const {
    scheme,
    class: { gradebook, folders, files },
  } = job;
  const items: HTMLElement[] = [];
  for (const [key, kind] of [
    ["assignment", "Assignment"],
    ["rubric", "Rubric"],
    ["rules", "House rules"],
    ["story", "Story"],
  ] as const) {
    const file = scheme[key];
    const isUnused = scheme.assignment !== null && key !== "assignment";
    if (file)
      items.push(
        item(
          kind,
          file.name,
          isUnused ? "not used: the assignment decides" : about.get(file.index),
          (next) => {
            next.scheme[key] = null;
          },
        ),
      );
  }
  if (gradebook)
    items.push(
      item("Gradebook", gradebook.name, about.get(gradebook.index), (next) => {
        [next.class.gradebook, next.column] = [null, null];
      }),
    );
  for (const [at, { name, files: inside }] of folders.entries()) {
    items.push(
      item("Folder", name, `${inside.length} files`, (next) => next.class.folders.splice(at, 1)),
    );
  }
  const loose = files.filter(({ name }) => !/\.zip$/i.test(name));
  const groups = [
    ...files.filter((file) => loose.length <= 3 || !loose.includes(file)).map((file) => [file]),
    ...(loose.length > 3 ? [loose] : []),
  ];
  for (const group of groups) {
    const remove = (next: Job): void => {
      next.class.files = next.class.files.filter(
        ({ index }) => !group.some((file) => file.index === index),
      );
    };
    items.push(
      item("Work", group.length > 1 ? `${group.length} files` : (group[0]?.name ?? ""), "", remove),
    );
  }
  if (job.overrides.length > 0) items.push(item("Yours", "overrides", `(${job.overrides.length})`));
  return items;
}
