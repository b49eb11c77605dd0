// The files that are loaded for marking.

import type { FileSort, Folder, Job, Picked } from "../../protocol";

export const NO_JOB: Job = {
  scheme: { assignment: null, rubric: null, rules: null, story: null },
  class: { files: [], folders: [], gradebook: null, system: null },
  overrides: "",
  column: null,
  out_of: null,
};

/** What the job still lacks, in words. */
export function lacking({ scheme, class: { files, folders } }: Job): string[] {
  const hasScheme = scheme.assignment !== null || scheme.rubric !== null;
  return [
    ...(files.length + folders.length > 0 ? [] : ["the students' work"]),
    ...(hasScheme ? [] : ["your assignment file, or a rubric"]),
  ];
}

/** Their file has more than its headings. */
export function hasOverrides({ overrides }: Job): boolean {
  return overrides.trim().includes("\n");
}

export function withClass(job: Job, change: Partial<Job["class"]>): Job {
  return { ...job, class: { ...job.class, ...change } };
}

export function withScheme(job: Job, change: Partial<Job["scheme"]>): Job {
  return { ...job, scheme: { ...job.scheme, ...change } };
}

/** A scale that was chosen for one column may be wrong for another, so it is asked for again. */
export function withColumn(job: Job, column: string | null): Job {
  return { ...job, column, out_of: null };
}

export function withGradebook(job: Job, gradebook: Picked | null): Job {
  return withColumn(withClass(job, { gradebook }), null);
}

/** A file of which a job has only one takes the place of the earlier. */
export function withFile(job: Job, file: Picked, sort: Exclude<FileSort, "overrides">): Job {
  // A student's script of `expect` lines must not take the place of the assignment.
  const isTheirs =
    sort === "rubric" && job.scheme.assignment !== null && !/\.rubric/i.test(file.name);
  if (isTheirs || sort === "download" || sort === "submission")
    return withClass(job, { files: [...job.class.files, file] });
  if (sort === "gradebook") return withGradebook(job, file);
  if (sort === "assignment") return withScheme(job, { assignment: file, rubric: null });
  if (sort === "rubric") return withScheme(job, { rubric: file, assignment: null });
  return withScheme(job, { [sort]: file });
}

/** The teacher's own files may lie in the class's folder, and are no submissions. */
export function withoutOwnFiles(job: Job): Job {
  const own = [...Object.values(job.scheme), job.class.gradebook];
  const isOwn = (file: Picked): boolean =>
    own.some((known) => known?.name === file.name && known.size === file.size);
  const folders = job.class.folders.map(
    (folder): Folder => ({ ...folder, files: folder.files.filter((file) => !isOwn(file)) }),
  );
  return withClass(job, { folders });
}
