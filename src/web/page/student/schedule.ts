// The order in which the worker is used. The student's requests come first, and a check fills the gaps.

import { Queue } from "../dom";
import type { Engine } from "../engine";
import { state, update } from "../state";

export class Schedule {
  private readonly queue = new Queue();
  /** Whether the running check was stopped only to let a request pass. */
  private hasGivenWay = false;

  constructor(
    private readonly engine: Engine,
    private readonly check: () => Promise<unknown>,
  ) {}

  /** Runs a task after those before it. */
  async take(task: () => Promise<void>): Promise<void> {
    if (state.check === "running" && this.engine.hearsStop) this.hasGivenWay ||= this.engine.stop();
    update({ tasks: state.tasks + 1 });
    try {
      await this.queue.add(task);
    } finally {
      update({ tasks: state.tasks - 1 });
      this.checkIfDue();
    }
  }

  /** For a task that the student did not ask for, and need not hear of. */
  whenIdle(task: () => Promise<void>): void {
    if (state.tasks === 0) void this.queue.add(task).finally(() => this.checkIfDue());
  }

  private checkIfDue(): void {
    void this.queue.add(async () => {
      if (state.check !== "due" || state.tasks > 0) return;
      this.hasGivenWay = false;
      update({ check: "running" });
      try {
        await this.check();
      } finally {
        update({ check: this.hasGivenWay ? "due" : "done" });
      }
    });
  }
}
