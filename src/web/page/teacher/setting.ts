// Set: the form from which a homework is made.

import { confirmed, element, onPick, onPress, write } from "../dom";
import { showTrouble } from "../lines";
import type { Draft, DraftGoal, Proof } from "../protocol";
import { Field, type Look } from "./fields";
import { BLANK, type GoalForm, isSameGoal, ownGoal, readyMade } from "./goal-form";
import type { Office } from "./office";

/** How long after the last key the form is checked. */
const PAUSE = 400;

type Text = Exclude<keyof Draft, "seed" | "goals">;

const LOOKS: Record<Text, Look & { within: string }> = {
  title: {
    within: "basics",
    label: "Title",
    example: "Week 3",
    hint: "Give it the name of its column in your gradebook. Keep it once the homework is handed out, because recordings are matched by it.",
  },
  instructions: {
    within: "basics",
    label: "Instructions",
    rows: 3,
    example: "Meet the goals, and hand in your recording by Friday.",
  },
  rounds: { within: "house", label: "Rounds in a game", example: "5" },
  max_rolls: { within: "house", label: "Most rolls in a round", example: "no limit" },
  rules: {
    within: "house",
    label: "More house rules",
    rows: 3,
    isCode: true,
    example: "sixes = { count = 2, factor = 5 }",
    hint: "The other keys of a rules file.",
  },
  story: {
    within: "house",
    label: "Story",
    rows: 3,
    isCode: true,
    hint: "The text of a story file, in place of the built-in adventure.",
  },
};

const ownDice = element("own-dice", HTMLInputElement);

export class Setting {
  private draft: Draft = {
    title: "",
    instructions: "",
    seed: "",
    rounds: "",
    max_rolls: "",
    rules: "",
    story: "",
    goals: [],
  };
  /** The draft as the teacher's own file has it. */
  private saved = JSON.stringify(this.draft);
  private catalogue: DraftGoal[] = [];
  private forms: GoalForm[] = [];
  private readonly fields = new Map<string, Field>();
  private showsAllSlips = false;
  private timer = 0;

  constructor(
    private readonly office: Office,
    page: () => string,
    tryOut: (assignment: string) => void,
  ) {
    const picker = onPick("homework-file", (files) => {
      for (const file of files) void this.open(file);
    });
    onPress("open-homework", () => picker.click());
    onPress("add-goal", () => this.addGoal());
    onPress("try-it", () => void this.ifSound(async (copy) => tryOut(copy)));
    onPress("download-page", () => void this.ifSound(() => this.publish(page())));
    onPress("download-own", () => void this.ifSound(() => this.publish(null)));
    ownDice.onchange = (): void => {
      this.draft.seed = ownDice.checked ? "" : null;
      this.changed();
    };
    for (const [key, look] of Object.entries(LOOKS) as [Text, Look & { within: string }][]) {
      const field = new Field(look, "", (value) => {
        this.draft[key] = value;
        this.changed();
      });
      this.fields.set(key, field);
      element(look.within, HTMLElement).append(field.node);
    }
  }

  get isUnsaved(): boolean {
    return JSON.stringify(this.draft) !== this.saved;
  }

  async begin(): Promise<void> {
    const reply = await this.office.ask({ kind: "ready_made" });
    if ("Ok" in reply) this.catalogue = reply.Ok.goals;
    this.drawGoals();
  }

  async open(file: File): Promise<void> {
    const reply = await this.office.ask({
      kind: "adopt",
      draft: this.draft,
      file: this.office.engine.pick(file),
    });
    showTrouble("set-trouble", "Err" in reply ? reply.Err : []);
    if ("Err" in reply) return;
    const { draft } = reply.Ok;
    const homework = ({ title, instructions, goals }: Draft): string =>
      JSON.stringify([title, instructions, goals]);
    const isOther = homework(draft) !== homework(this.draft);
    const effect = "The form has changes that are in no file of yours yet.";
    if (
      isOther &&
      this.isUnsaved &&
      !(await confirmed(`Open ${file.name}?`, effect, "Open it anyway"))
    )
      return;
    [this.draft, this.showsAllSlips] = [draft, isOther];
    if (isOther) this.saved = JSON.stringify(draft);
    for (const [key, field] of this.fields) field.set(draft[key as Text]);
    ownDice.checked = draft.seed !== null;
    element("more", HTMLDetailsElement).open = Boolean(
      draft.rounds + draft.max_rolls + draft.rules + draft.story,
    );
    this.drawGoals();
    await this.check();
  }

  private drawGoals(): void {
    const ready = this.catalogue.map((listed) => {
      const ticked = this.draft.goals.find((goal) => isSameGoal(goal, listed));
      const goal = ticked ?? { ...listed };
      return readyMade(
        goal,
        ticked !== undefined,
        (isTicked) => this.tick(goal, isTicked),
        () => this.changed(),
      );
    });
    const own = this.draft.goals
      .filter((goal) => !ready.some((form) => form.goal === goal))
      .map((goal) => this.formFor(goal));
    this.forms = [...ready, ...own];
    write("ready-games", ...ready.filter(({ goal }) => !goal.function).map(({ node }) => node));
    write("ready-functions", ...ready.filter(({ goal }) => goal.function).map(({ node }) => node));
    write("own-goals", ...own.map(({ node }) => node));
  }

  private formFor(goal: DraftGoal): GoalForm {
    const remove = async (): Promise<void> => {
      if (
        !isSameGoal(goal, BLANK) &&
        !(await confirmed("Remove this goal?", "What you typed in it is lost.", "Remove it"))
      )
        return;
      form.node.remove();
      element("add-goal", HTMLElement).focus();
      this.tick(goal, false);
    };
    const form = ownGoal(goal, remove, () => this.changed());
    return form;
  }

  private addGoal(): void {
    const form = this.formFor({ ...BLANK });
    this.forms.push(form);
    this.draft.goals.push(form.goal);
    element("own-goals", HTMLElement).append(form.node);
    form.fields.get("function")?.control.focus();
    this.showsAllSlips = false;
    this.changed();
  }

  /** A ticked goal goes before those that stand below it in the form. */
  private tick(goal: DraftGoal, isTicked: boolean): void {
    const place = (wanted: DraftGoal): number =>
      this.forms.findIndex((form) => form.goal === wanted);
    const goals = this.draft.goals.filter((other) => other !== goal);
    const below = goals.findIndex((other) => place(other) > place(goal));
    if (isTicked) goals.splice(below < 0 ? goals.length : below, 0, goal);
    this.draft.goals = goals;
    this.changed();
  }

  private changed(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.check(), PAUSE);
    write("set-state", "");
  }

  private async check(): Promise<Proof | undefined> {
    clearTimeout(this.timer);
    const goals = [...this.draft.goals];
    const reply = await this.office.ask({ kind: "check", draft: structuredClone(this.draft) });
    if ("Err" in reply) return void showTrouble("set-trouble", reply.Err);
    const { slips, worked_out, summary } = reply.Ok.checked;
    const unplaced = new Set(slips);
    const place = (fields: Map<string, Field>, goal: number | null): void => {
      for (const [key, field] of fields) {
        const own = slips.filter((slip) => slip.goal === goal && slip.field === key);
        const isDue =
          this.showsAllSlips ||
          field.isTouched ||
          (key === "solution" && fields.get("expect")?.isTouched);
        field.showSlips(isDue ? own.map(({ message }) => message) : []);
        for (const slip of own) unplaced.delete(slip);
      }
    };
    place(this.fields, null);
    for (const form of this.forms) {
      place(form.fields, goals.indexOf(form.goal));
      form.showWorkedOut(worked_out[goals.indexOf(form.goal)] ?? []);
    }
    const isDue = this.showsAllSlips || goals.length > 0;
    const rest = [...unplaced].map(
      ({ goal, message }) => (goal === null ? "" : `${goals[goal]?.title}: `) + message,
    );
    write("goals-slip", isDue ? rest.join("\n").replace(/^./, (first) => first.toUpperCase()) : "");
    write("set-summary", summary);
    return reply.Ok.checked;
  }

  private async ifSound(act: (studentsCopy: string) => Promise<void>): Promise<void> {
    this.showsAllSlips = true;
    const copy = (await this.check())?.students_copy;
    if (copy) return act(copy);
    write("set-state", "Mend what is marked in red first.");
    const first = document.querySelector<HTMLElement>("#set [aria-invalid='true']");
    if (first?.closest("details")) element("more", HTMLDetailsElement).open = true;
    (first ?? element("add-goal", HTMLElement)).focus();
  }

  private async publish(page: string | null): Promise<void> {
    const draft = structuredClone(this.draft);
    const reply = await this.office.ask({ kind: "publish", draft, page });
    showTrouble("set-trouble", "Err" in reply ? reply.Err : []);
    if ("Err" in reply) return;
    if (page === null) this.saved = JSON.stringify(draft);
    const own = this.isUnsaved ? " Now download your own file too: you will mark with it." : "";
    write(
      "set-state",
      page === null
        ? "Keep that file from your students, and mark with it."
        : `That page is for your students.${own}`,
    );
  }
}
