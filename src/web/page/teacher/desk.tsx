// The teacher's desk: Set and Mark.

import { render } from "preact";
import { element } from "../dom";
import { hideFallback } from "../downloads";
import { Tabs } from "../views/parts";
import { droppedFiles } from "./mark/dropped";
import { Marking } from "./mark/marking";
import { MarkView } from "./mark/view";
import { Setting } from "./set/setting";
import { SetView } from "./set/view";
import { focusOn } from "./store";

type Job = "set" | "mark";

const JOBS: [Job, string][] = [
  ["set", "Set"],
  ["mark", "Mark"],
];

export class Teacher {
  private job: Job = "set";
  private hasArrived = false;
  private readonly setting: Setting;
  private readonly marking: Marking;

  constructor(module: ArrayBuffer, page: () => string, tryOut: (assignment: string) => void) {
    const redraw = (): void => this.draw();
    this.marking = new Marking(module, redraw);
    this.setting = new Setting(module, redraw, page, (assignment) => {
      tryOut(assignment);
      whenShownAgain(() => focusOn("#try-it"));
    });
  }

  async arrive(): Promise<void> {
    document.title = "For teachers · Fairground";
    if (this.hasArrived) return;
    this.hasArrived = true;
    element("teacher", HTMLElement).addEventListener("click", hideFallback, { capture: true });
    window.addEventListener("beforeunload", (event) => {
      if (this.setting.wouldBeLost || this.marking.wouldBeLost) event.preventDefault();
    });
    this.draw();
    await this.setting.begin();
  }

  /** One file of the form's own kinds that is dropped on it is for the form. */
  async drop(carried: DataTransfer): Promise<void> {
    const dropped = await droppedFiles(carried);
    const [only] = dropped.files;
    const isOne = dropped.files.length === 1 && dropped.folders.length === 0;
    if (only && isOne && this.job === "set" && /\.(toml|json$|html$)/i.test(only.name))
      return this.setting.open(only);
    this.choose("mark");
    return this.marking.add(dropped);
  }

  private choose(job: Job): void {
    this.job = job;
    this.draw();
  }

  private draw(): void {
    const { job, setting, marking } = this;
    render(
      <>
        <Tabs
          id="jobs"
          label="For teachers"
          value={job}
          tabs={JOBS}
          onChoose={(chosen) => this.choose(chosen)}
        />
        {job === "set" ? <SetView setting={setting} /> : <MarkView marking={marking} />}
      </>,
      element("teacher", HTMLElement),
    );
  }
}

/** A trial hides the desk, and with that the browser forgets the teacher's place. */
function whenShownAgain(act: () => void): void {
  const watcher = new ResizeObserver(([entry]) => {
    if (!entry?.contentRect.height) return;
    watcher.disconnect();
    act();
  });
  watcher.observe(element("teacher", HTMLElement));
}
