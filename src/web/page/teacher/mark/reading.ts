// What is open beside a student's goals: a file, its run, their game, the note or the working.

import { download } from "../../downloads";
import type { Dossier, FileView, LogLine } from "../../protocol";
import { focusOn, Store } from "../store";
import type { Marking } from "./marking";

/** A number is the position of a file. */
export type Pane = number | "game" | "note" | "working";

export interface OpenFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  view: FileView;
  /** Only a picture or a PDF has one. Its type is fixed, so it is never taken for a page. */
  address: string;
}

interface Run {
  typed: string[];
  dice: number;
  screen: LogLine[];
  isAsking: boolean;
}

interface Open {
  student: string;
  pane: Pane;
  file: OpenFile | undefined;
  run: Run | undefined;
  steps: LogLine[][];
  trouble: LogLine[];
}

const SHUT = { file: undefined, run: undefined, steps: [], trouble: [] };

function addressOf(view: FileView, bytes: Uint8Array<ArrayBuffer>): string {
  if (view.kind !== "picture" && view.kind !== "pdf") return "";
  const type = view.kind === "pdf" ? "application/pdf" : view.media_type;
  return URL.createObjectURL(new Blob([bytes], { type }));
}

export class Reading extends Store<Open> {
  constructor(
    private readonly marking: Marking,
    redraw: () => void,
  ) {
    super({ ...SHUT, student: "", pane: "note" }, redraw);
  }

  /** It must be called in turn. */
  begin(student: string, { files, first_file }: Dossier): Promise<void> {
    return this.load(student, files.length > 0 ? first_file : "note");
  }

  end(): void {
    this.replace({ student: "", pane: "note" });
  }

  show(pane: Pane): Promise<void> {
    return this.forThisStudent(async (student) => {
      if (pane !== this.state.pane) await this.load(student, pane);
    });
  }

  save(): void {
    const { file } = this.state;
    if (file) download(file.name.split("/").at(-1) ?? file.name, file.bytes);
  }

  /** Each run has other dice. */
  start(): Promise<void> {
    return this.run(({ run }) => ({ typed: [], dice: (run?.dice ?? 0) + 1 }));
  }

  answer(line: string): Promise<void> {
    return this.run(({ run }) => run?.isAsking && { typed: [...run.typed, line], dice: run.dice });
  }

  private run(
    next: (open: Open) => Pick<Run, "typed" | "dice"> | false | undefined,
  ): Promise<void> {
    return this.forThisStudent(async (student) => {
      const [{ job, office }, file, input] = [this.marking, this.state.pane, next(this.state)];
      if (!input || typeof file !== "number") return;
      const reply = await office.ask({ kind: "run", job, student, file, ...input });
      if ("Err" in reply) return this.set({ trouble: reply.Err });
      const { screen, is_asking } = reply.Ok;
      this.set({ run: { ...input, screen, isAsking: is_asking }, trouble: [] });
      focusOn(is_asking ? "[name=typed]" : "#run-program");
    });
  }

  /** By its turn, the teacher may have gone on to another. */
  private forThisStudent(task: (student: string) => Promise<void>): Promise<void> {
    const { student } = this.state;
    return this.marking.inTurn(async () => {
      if (student === this.state.student) await task(student);
    });
  }

  private replace(open: Partial<Open>): void {
    URL.revokeObjectURL(this.state.file?.address ?? "");
    this.set({ ...SHUT, ...open });
  }

  private async load(student: string, pane: Pane): Promise<void> {
    this.replace({ student, pane, ...(await this.contentOf(student, pane)) });
  }

  private async contentOf(student: string, pane: Pane): Promise<Partial<Open>> {
    const { job, office } = this.marking;
    if (pane === "game") {
      const reply = await office.ask({ kind: "replay", job, student });
      return "Ok" in reply ? { steps: reply.Ok.steps } : { trouble: reply.Err };
    }
    if (typeof pane !== "number") return {};
    const reply = await office.ask({ kind: "read", job, student, file: pane });
    if ("Err" in reply) return { trouble: reply.Err };
    const { reading: view, files } = reply.Ok;
    const [file] = files.map(([name, bytes]) => ({ name, bytes, view }));
    return { file: file && { ...file, address: addressOf(view, file.bytes) } };
  }
}
