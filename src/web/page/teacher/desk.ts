// The teacher's desk: Set and Mark.

import { element, show } from "../dom";
import { hideFallback } from "../downloads";
import { connectTabs } from "../panes";
import { droppedFiles } from "./dropped";
import { Marking } from "./marking";
import { Office } from "./office";
import { Setting } from "./setting";

export class Teacher {
  private parts: { setting: Setting; marking: Marking; select: (name: string) => void } | undefined;

  constructor(
    private readonly module: ArrayBuffer,
    private readonly page: () => string,
    private readonly tryOut: (assignment: string) => void,
  ) {}

  async arrive(): Promise<void> {
    document.title = "For teachers · Fairground";
    if (this.parts) return;
    const office = new Office(this.module);
    const [setting, marking] = [new Setting(office, this.page, this.tryOut), new Marking(office)];
    const select = connectTabs(element("jobs", HTMLElement), (name) => {
      for (const job of ["set", "mark"]) show(job, job === name);
    });
    element("teacher", HTMLElement).addEventListener("click", hideFallback, { capture: true });
    this.parts = { setting, marking, select };
    window.onbeforeunload = (event: BeforeUnloadEvent): void => {
      if (setting.isUnsaved || marking.isUnsaved) event.preventDefault();
    };
    await setting.begin();
  }

  /** One TOML file that is dropped on the form is for the form. Anything else is for marking. */
  async drop(carried: DataTransfer): Promise<void> {
    const dropped = await droppedFiles(carried);
    const [only] = dropped.files;
    const isOne = dropped.files.length === 1 && dropped.folders.length === 0;
    if (only && isOne && /\.toml/i.test(only.name) && !element("set", HTMLElement).hidden) {
      return this.parts?.setting.open(only);
    }
    this.parts?.select("mark");
    return this.parts?.marking.add(dropped);
  }
}
