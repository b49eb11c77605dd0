// Mark: the class lives only in this object and its worker, and is never stored.

import { confirmed, Queue } from "../../dom";
import { download, hideFallback } from "../../downloads";
import { remark } from "../../lines";
import type { Export, Job, LogLine, ResultRow, Results, Ruling } from "../../protocol";
import { Office, type Work } from "../office";
import { Store } from "../store";
import type { Dropped } from "./dropped";
import { hasOverrides, lacking, NO_JOB, withClass, withFile, withoutOwnFiles } from "./job";
import { Keeping } from "./keeping";
import type { Order } from "./order";
import { Visiting } from "./visiting";

interface Class {
  job: Job;
  /** What each file was found to be, by its index. */
  about: Map<number, string>;
  results: Results | undefined;
  /** The overrides before each change, with the row that it was for, which may be gone since. */
  history: { overrides: string; row: ResultRow | undefined }[];
  order: Order;
  search: string;
  trouble: LogLine[];
  /** How many tasks are waiting or under way. */
  tasks: number;
  work: Work;
}

const UNSORTED = { order: { by: "attention", isReversed: false }, search: "" } as const;

function fingerprint({ name, size, lastModified }: File): string {
  return JSON.stringify([name, size, lastModified]);
}

/** Mixing two days' files would bring back what was taken back since. */
async function mayReplace(job: Job, overrides: string, name: string): Promise<boolean> {
  if (!hasOverrides(job) || job.overrides === overrides) return true;
  const effect = "Its scores and remarks take the place of all that you have here.";
  return confirmed(`Use the overrides in ${name}?`, effect, "Use them");
}

export class Marking extends Store<Class> {
  readonly office: Office;
  readonly keeping: Keeping;
  readonly visiting: Visiting;
  private readonly fingerprints = new Map<number, string>();
  private readonly turns = new Queue();

  constructor(module: ArrayBuffer, redraw: () => void) {
    const idle = { trouble: [], tasks: 0, work: undefined };
    super(
      { job: NO_JOB, about: new Map(), results: undefined, history: [], ...UNSORTED, ...idle },
      redraw,
    );
    this.office = new Office(module, (work) => this.set({ work }));
    this.keeping = new Keeping(redraw);
    this.visiting = new Visiting(this, redraw);
  }

  /** As requests give it. */
  get job(): Job {
    return withoutOwnFiles(this.state.job);
  }

  get wouldBeLost(): boolean {
    return this.keeping.isUnsaved || this.visiting.hasEntries || this.visiting.hasAMark;
  }

  /** One thing is done at a time, so that each starts from what the last one left. */
  inTurn<T>(task: () => Promise<T>): Promise<T> {
    this.set({ tasks: this.state.tasks + 1 });
    return this.turns.add(task).finally(() => this.set({ tasks: this.state.tasks - 1 }));
  }

  add({ files, folders }: Dropped): Promise<void> {
    hideFallback();
    return this.reporting(async () => {
      let { job } = this.state;
      const [before, trouble] = [job, [] as LogLine[]];
      const known = new Set(job.class.files.map(({ index }) => this.fingerprints.get(index)));
      for (const dropped of files.filter((each) => !known.has(fingerprint(each)))) {
        const file = this.office.pick(dropped);
        // The students' files have no bearing on it, and there may be thousands.
        const own = withClass(job, { files: [], folders: [] });
        const reply = await this.office.ask({ kind: "sort", job: own, file });
        if (this.office.wasStopped) return [remark("warning", "Stopped. Nothing was added.")];
        if ("Err" in reply) trouble.push(...reply.Err);
        else {
          const { sort, about, overrides } = reply.Ok;
          if (sort !== "overrides") job = withFile(job, file, sort);
          else if (await mayReplace(job, overrides, file.name)) job = { ...job, overrides };
          this.state.about.set(file.index, about);
          this.fingerprints.set(file.index, fingerprint(dropped));
        }
      }
      for (const { name, files: inside, emptyFolders } of folders) {
        const picked = inside.map(([path, file]) => this.office.pick(file, path));
        const folder = { name, files: picked, empty_folders: emptyFolders };
        job = withClass(job, { folders: [...job.class.folders, folder] });
      }
      const only = files.length === 1 ? files[0]?.name : undefined;
      if (job !== before) trouble.push(...(await this.attempt(job, only)));
      trouble.push(...(await this.setOverridesAside()));
      const { overrides } = this.state.job;
      if (overrides !== before.overrides) {
        const earlier = hasOverrides(before)
          ? [{ overrides: before.overrides, row: undefined }]
          : [];
        this.set({ history: [...this.state.history, ...earlier] });
        this.keeping.note(overrides, true);
      }
      return trouble;
    });
  }

  edit(change: (job: Job) => Job): Promise<void> {
    return this.reporting(() => this.attempt(change(this.state.job)));
  }

  /** Gives the student whose row has the change, or why it is refused. It must be called in turn. */
  async overrule(student: string, change: Ruling): Promise<string | LogLine[]> {
    const { job, history } = this.state;
    const reply = await this.office.ask({ kind: "overrule", job: this.job, student, change });
    if ("Err" in reply) return reply.Err;
    const { overrides, results } = reply.Ok;
    if (overrides !== job.overrides) {
      // A file without overrides still has its headings.
      const earlier = job.overrides || `${overrides.split("\n")[0]}\n`;
      const row = this.state.results?.rows.find(({ handle }) => handle === student);
      this.set({
        job: { ...job, overrides },
        results,
        history: [...history, { overrides: earlier, row }],
      });
      this.keeping.note(overrides);
    }
    return reply.Ok.student;
  }

  /** It shows the student whose change was taken back. */
  undo(): Promise<void> {
    return this.reporting(async () => {
      const { job, history } = this.state;
      const last = history.at(-1);
      const trouble = last ? await this.attempt({ ...job, overrides: last.overrides }) : [];
      if (!last || this.state.job === job) return trouble;
      this.set({ history: history.slice(0, -1) });
      this.keeping.note(last.overrides);
      return [...trouble, ...(await this.visiting.arriveAt(last.row?.handle ?? ""))];
    });
  }

  export(wanted: Export): Promise<void> {
    return this.reporting(async () => {
      const reply = await this.office.ask({ kind: "export", job: this.job, export: wanted });
      if ("Err" in reply) return reply.Err;
      for (const [name, bytes] of reply.Ok.files) download(name, bytes);
      return [];
    });
  }

  removeOverrides(): Promise<void> {
    return this.withoutOverrides((job) => job);
  }

  nextClass(): Promise<void> {
    return this.withoutOverrides(({ scheme }) => {
      this.set(UNSORTED);
      return { ...NO_JOB, scheme };
    });
  }

  /** The lines that the task gives are shown as what went wrong. */
  reporting(task: () => Promise<LogLine[]>): Promise<void> {
    return this.inTurn(async () => this.set({ trouble: await task() }));
  }

  private async withoutOverrides(change: (job: Job) => Job): Promise<void> {
    const effect = "The marks and remarks that you have given are in no file yet.";
    if (this.keeping.isUnsaved && !(await confirmed("Drop your overrides?", effect, "Drop them")))
      return;
    await this.reporting(async () => {
      const job = { ...change(this.state.job), overrides: "" };
      this.set({ job, history: [], results: undefined });
      this.keeping.forget();
      return this.attempt(job);
    });
  }

  /** A file of them that does not fit must not keep the class, and its scale, out of sight. */
  private async setOverridesAside(): Promise<LogLine[]> {
    const { job, results } = this.state;
    const isRefused = !results && lacking(job).length === 0 && !this.office.wasStopped;
    if (!isRefused || !hasOverrides(job) || this.keeping.isUnsaved || this.keeping.state.file)
      return [];
    await this.attempt({ ...job, overrides: "" });
    if (this.state.results)
      return [
        remark(
          "warning",
          "The overrides are set aside. Check that the assignment and Out of are right, and add them again.",
        ),
      ];
    this.set({ job });
    return [];
  }

  /** A change that is refused leaves the marks that there were. */
  private async attempt(job: Job, what = "That"): Promise<LogLine[]> {
    const request = { kind: "mark", job: withoutOwnFiles(job) } as const;
    const reply = lacking(job).length > 0 ? undefined : await this.office.ask(request);
    if (reply && "Ok" in reply) this.set({ job, results: reply.Ok.results });
    else if (!reply || this.office.wasStopped || !this.state.results)
      this.set({ job, results: undefined });
    if (!reply || "Ok" in reply) return [];
    const isKept = this.state.job !== job;
    return [
      ...reply.Err,
      ...(isKept ? [remark("warning", `${what} was not taken, and no mark has changed.`)] : []),
    ];
  }
}
