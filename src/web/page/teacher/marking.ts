// Mark: the class lives only in this object and its worker, and is never stored.

import { confirmed, element, onPick, onPress, Queue, show, write } from "../dom";
import { remark, showTrouble } from "../lines";
import type { Export, Job, LogLine, OverrideRow, ResultRow, Results } from "../protocol";
import { closeDossier, showDossier } from "./dossier";
import { type Dropped, pickedFiles } from "./dropped";
import { addFile, emptyJob, lacking, listed, withoutOwnFiles } from "./loaded";
import type { Office } from "./office";
import { showResults } from "./results";

const EXPORTS: Export[] = ["gradebook", "marks", "notes", "working", "overrides"];

const column = element("column", HTMLSelectElement);
const system = element("system", HTMLSelectElement);
const outOf = element("out-of", HTMLInputElement);

function fingerprint({ name, size, lastModified }: File): string {
  return JSON.stringify([name, size, lastModified]);
}

export class Marking {
  private job = emptyJob();
  private results: Results | undefined;
  /** The overrides as a file has them. */
  private saved = "[]";
  private readonly about = new Map<number, string>();
  private readonly fingerprints = new Map<number, string>();
  private readonly turns = new Queue();

  constructor(private readonly office: Office) {
    for (const id of ["class-files", "class-folder"])
      onPick(id, (files) => void this.add(pickedFiles(files)));
    column.onchange = (): void =>
      this.edit((job) => {
        job.column = column.value || null;
      });
    system.onchange = (): void =>
      this.edit((job) => {
        job.class.system = system.value || null;
      });
    outOf.onchange = (): void => {
      if (outOf.reportValidity()) void this.scale(outOf.valueAsNumber || null);
    };
    onPress("scale", () => void this.scale(this.results?.other_maximum ?? null));
    for (const wanted of EXPORTS)
      onPress(`export-${wanted}`, () => void this.inTurn(() => this.export(wanted)));
    onPress("mark-again", () => this.edit(() => {}));
    onPress("next-class", () => void this.nextClass());
    this.draw();
  }

  get isUnsaved(): boolean {
    return this.job.overrides.length > 0 && JSON.stringify(this.job.overrides) !== this.saved;
  }

  add({ files, folders }: Dropped): Promise<void> {
    return this.inTurn(async () => {
      const [{ engine }, job, trouble] = [this.office, structuredClone(this.job), [] as LogLine[]];
      const opened: OverrideRow[] = [];
      const known = new Set(job.class.files.map(({ index }) => this.fingerprints.get(index)));
      for (const file of files.filter((each) => !known.has(fingerprint(each)))) {
        const picked = engine.pick(file);
        const reply = await this.office.ask({ kind: "sort", file: picked });
        if (this.office.wasStopped)
          return [remark("warning", "Stopped. Those files were not added.")];
        if ("Err" in reply) trouble.push(...reply.Err);
        else if (reply.Ok.sort === "overrides") opened.push(...reply.Ok.overrides);
        else addFile(job, picked, reply.Ok.sort);
        this.about.set(picked.index, "Ok" in reply ? reply.Ok.about : "");
        this.fingerprints.set(picked.index, fingerprint(file));
      }
      for (const { name, files: inside, emptyFolders } of folders) {
        const folder = {
          name,
          files: inside.map(([path, file]) => engine.pick(file, path)),
          empty_folders: emptyFolders,
        };
        job.class.folders = [...job.class.folders.filter((other) => other.name !== name), folder];
      }
      const isNew = (row: OverrideRow): boolean =>
        !job.overrides.some((other) => JSON.stringify(other) === JSON.stringify(row));
      job.overrides.push(...opened.filter(isNew));
      if (opened.length > 0) this.saved = JSON.stringify(opened);
      return [...trouble, ...(await this.attempt(job))];
    });
  }

  /** Shows the lines that the task gives, as what went wrong. */
  private inTurn(task: () => Promise<LogLine[]>): Promise<void> {
    return this.turns.add(async () => {
      element("mark", HTMLElement).ariaBusy = "true";
      const trouble = await task().finally(() => {
        element("mark", HTMLElement).ariaBusy = "false";
      });
      showTrouble("mark-trouble", trouble);
    });
  }

  private edit(change: (job: Job) => void): void {
    void this.inTurn(() => {
      const job = structuredClone(this.job);
      change(job);
      return this.attempt(job);
    });
  }

  private async scale(maximum: number | null): Promise<void> {
    const inPoints = this.job.overrides.filter(({ score, adjust }) => score || /\d$/.test(adjust));
    const students = [...new Set(inPoints.map(({ student }) => student))].join("; ");
    const effect = `What you typed in points is not scaled. Afterwards, look again at: ${students}.`;
    if (students && !(await confirmed("Change the maximum?", effect, "Change it")))
      return this.draw();
    this.edit((job) => {
      job.out_of = maximum;
    });
  }

  /** A change that is refused leaves the marks that there were. */
  private async attempt(job: Job): Promise<LogLine[]> {
    const reply =
      lacking(job).length > 0
        ? undefined
        : await this.office.ask({ kind: "mark", job: withoutOwnFiles(job) });
    const trouble = reply && "Err" in reply ? reply.Err : [];
    if (trouble.length === 0 || this.office.wasStopped || !this.results) {
      [this.job, this.results] = [job, reply && "Ok" in reply ? reply.Ok.results : undefined];
    }
    this.draw();
    return trouble;
  }

  private draw(): void {
    const lacks = lacking(this.job);
    const items = listed(
      this.job,
      this.about,
      (change) => this.edit(change),
      () => this.dropOverrides(),
    );
    write("loaded", ...items);
    write("lacking", lacks.length > 0 && items.length > 0 ? `Now add ${lacks.join(" and ")}.` : "");
    show("mark-again", lacks.length === 0 && !this.results);
    show("next-class", items.length > 0);
    show("overrides-unsaved", this.isUnsaved);
    [system.value, outOf.value] = [this.job.class.system ?? "", String(this.job.out_of ?? "")];
    showResults(this.results, (row) => void this.inTurn(() => this.look(row)));
  }

  private async look(row: ResultRow): Promise<LogLine[]> {
    const reply = await this.office.ask({
      kind: "look",
      job: withoutOwnFiles(this.job),
      student: row.student,
    });
    if ("Err" in reply) return reply.Err;
    const overrule = async (overrides: OverrideRow[]): Promise<LogLine[]> => {
      const [before, added] = [this.job, overrides.length - 1];
      const trouble = await this.turns.add(() => this.attempt({ ...this.job, overrides }));
      if (trouble.length > 0) return trouble;
      const rows = this.results?.rows ?? [];
      const isNew = !before.overrides.includes(overrides[added] as OverrideRow) && added >= 0;
      const now = rows.find((other) =>
        isNew ? other.overrides.includes(added) : other.student === row.student,
      );
      if (isNew && !now) {
        await this.turns.add(() => this.attempt(before));
        return [
          remark("bad", "That fits no one student. Pick a name from the list, or give a username."),
        ];
      }
      if (now) await this.inTurn(() => this.look(now));
      else closeDossier();
      return [];
    };
    showDossier({
      row,
      dossier: reply.Ok.dossier,
      overrides: this.job.overrides,
      people: this.results?.people ?? [],
      overrule,
    });
    return [];
  }

  private async export(wanted: Export): Promise<LogLine[]> {
    const reply = await this.office.ask({
      kind: "export",
      job: withoutOwnFiles(this.job),
      export: wanted,
    });
    if ("Err" in reply) return reply.Err;
    if (wanted === "overrides") this.saved = JSON.stringify(this.job.overrides);
    show("overrides-unsaved", this.isUnsaved);
    return [];
  }

  private async mayDropOverrides(): Promise<boolean> {
    const effect =
      "The marks and owners that you have set are in no file yet. Download overrides keeps them.";
    return !this.isUnsaved || confirmed("Drop your overrides?", effect, "Drop them");
  }

  private async dropOverrides(): Promise<void> {
    if (await this.mayDropOverrides())
      this.edit((job) => {
        job.overrides = [];
      });
  }

  private async nextClass(): Promise<void> {
    if (await this.mayDropOverrides())
      this.edit((job) => Object.assign(job, emptyJob(), { scheme: job.scheme }));
  }
}
