// One student: their note, their code, their game, and the teacher's last word.

import { button, element, make, onPress, show, write } from "../dom";
import { drawnLine, remark } from "../lines";
import type { Dossier, LogLine, OverrideRow, ResultRow } from "../protocol";

const dialog = element("dossier", HTMLDialogElement);
const [score, adjust, reason, owner] = ["score", "adjust", "reason", "owner"].map((id) =>
  element(id, HTMLInputElement),
) as [HTMLInputElement, HTMLInputElement, HTMLInputElement, HTMLInputElement];
const NONE: OverrideRow = { student: "", score: "", adjust: "", reason: "", file: "" };

export interface Case {
  row: ResultRow;
  dossier: Dossier;
  /** All of the class's, of which the row names its own. */
  overrides: OverrideRow[];
  /** The gradebook's students, each with a key. */
  people: [string, string][];
  /** Gives why the overrides were not taken, if they were not. */
  overrule(overrides: OverrideRow[]): Promise<LogLine[]>;
}

function describe({ student, score, adjust, reason, file }: OverrideRow): string {
  const parts = [
    file && `${file} is the work of ${student}`,
    score && `mark set to ${score}`,
    adjust && `adjusted by ${adjust}`,
  ];
  return parts.filter(Boolean).join(", ") + (reason ? `: ${reason}` : "");
}

function showGame(steps: LogLine[][]): void {
  const slider = Object.assign(element("step", HTMLInputElement), {
    max: String(steps.length),
    value: "1",
  });
  const go = (by: number): void => {
    slider.valueAsNumber += by;
    const at = slider.valueAsNumber;
    write("step-count", `Step ${at} of ${steps.length}`);
    write(
      "game",
      ...steps
        .slice(Math.max(0, at - 20), at)
        .flat()
        .map(drawnLine),
    );
    element("game", HTMLElement).scrollTop = element("game", HTMLElement).scrollHeight;
  };
  slider.oninput = (): void => go(0);
  onPress("step-back", () => go(-1));
  onPress("step-on", () => go(1));
  show("game-part", steps.length > 0);
  go(0);
}

function showTrouble(lines: LogLine[]): void {
  write("override-trouble", ...lines.map(drawnLine));
  show("override-trouble", lines.length > 0);
}

export function showDossier({ row, dossier, overrides, people, overrule }: Case): void {
  let isBusy = false;
  const change = async (next: OverrideRow[]): Promise<void> => {
    // A second tap must not adjust twice.
    if (isBusy) return;
    isBusy = true;
    showTrouble(await overrule(next));
    isBusy = false;
  };
  const saveMark = (): void => {
    const added = {
      ...NONE,
      student: row.handle,
      score: score.value.trim(),
      adjust: adjust.value.trim(),
      reason: reason.value.trim(),
    };
    const isReplaced = (at: number): boolean =>
      added.score !== "" &&
      row.overrides.includes(at) &&
      !overrides[at]?.adjust &&
      !overrides[at]?.file;
    // Without a sign, a penalty would be a bonus.
    if (/^[\d.,]/.test(added.adjust))
      showTrouble([
        remark("bad", `Write -${added.adjust} to take it off, or +${added.adjust} to add it.`),
      ]);
    else if (added.score || added.adjust)
      void change([...overrides.filter((_, at) => !isReplaced(at)), added]);
    else score.focus();
  };
  const saveOwner = (): void => {
    const student = people.find(([title]) => title === owner.value)?.[1] ?? owner.value.trim();
    // What was said of this work goes with it.
    const moved = overrides.map((each, at) =>
      row.overrides.includes(at) && !each.file ? { ...each, student } : each,
    );
    if (student) void change([...moved, { ...NONE, student, file: row.file ?? "" }]);
    else owner.focus();
  };
  for (const box of [score, adjust, reason, owner]) {
    box.value = "";
    box.onkeydown = ({ key }: KeyboardEvent): void => {
      if (key === "Enter") (box === owner ? saveOwner : saveMark)();
    };
  }
  onPress("save-mark", saveMark);
  onPress("save-owner", saveOwner);
  const given = overrides.flatMap((each, at) => {
    const undo = (): void => void change(overrides.filter((_, other) => other !== at));
    return row.overrides.includes(at)
      ? [make("li", "", make("span", "", describe(each)), button("Undo", undo))]
      : [];
  });
  write("given", ...given);
  write("dossier-title", `${row.student}: ${row.mark ?? "no mark"}`);
  write("people", ...people.map(([title]) => new Option(title)));
  write("stray", row.file ?? "");
  show("owner-part", row.file !== null);
  for (const part of ["note", "code", "working"] as const) {
    write(`${part}-text`, dossier[part]);
    show(`${part}-part`, dossier[part] !== "");
  }
  showGame(dossier.steps);
  showTrouble([]);
  if (!dialog.open) dialog.showModal();
}

export function closeDossier(): void {
  dialog.close();
}
