// Keeping the overrides in a file, since nothing of a class may be stored in the browser.

import { Queue } from "../../dom";
import { download } from "../../downloads";
import { Store } from "../store";

declare global {
  interface Window {
    /** Only Chromium has it. */
    showSaveFilePicker?(options: { suggestedName: string }): Promise<FileSystemFileHandle>;
  }
}

interface Kept {
  /** The overrides as they are, and as a file has them. */
  text: string;
  saved: string;
  /** How many changes lie between the two. */
  changes: number;
  /** The one to which each change is written. */
  file: FileSystemFileHandle | undefined;
  fault: string;
}

const NOTHING: Kept = { text: "", saved: "", changes: 0, file: undefined, fault: "" };

export class Keeping extends Store<Kept> {
  readonly canWrite = window.showSaveFilePicker !== undefined;
  private readonly writes = new Queue();

  constructor(redraw: () => void) {
    super(NOTHING, redraw);
  }

  get isUnsaved(): boolean {
    return this.state.text !== this.state.saved;
  }

  /** The earlier file is left as it is, since it is another class's. */
  forget(): void {
    this.set(NOTHING);
  }

  /** `isInAFile` says that all of them were just read from one. */
  note(text: string, isInAFile = false): void {
    const { saved, changes, file } = this.state;
    this.set({ text, saved: isInAFile && !file ? text : saved, changes: changes + 1 });
    if (!this.isUnsaved) this.set({ changes: 0 });
    void this.write();
  }

  download(name: string): void {
    download(name, this.state.text);
    this.set({ saved: this.state.text, changes: 0 });
  }

  async pickFile(suggestedName: string): Promise<void> {
    try {
      this.set({ file: await window.showSaveFilePicker?.({ suggestedName }), fault: "" });
      await this.write();
    } catch (error) {
      const isCancelled = error instanceof DOMException && error.name === "AbortError";
      if (!isCancelled) this.set({ fault: "The browser does not let this page write to a file." });
    }
  }

  /** The browser replaces the file only once the whole text is written. */
  private write(): Promise<void> {
    const { file, text } = this.state;
    return this.writes.add(async () => {
      if (!file) return;
      try {
        const stream = await file.createWritable();
        await stream.write(text);
        await stream.close();
        if (file === this.state.file) this.set({ saved: text, changes: 0 });
      } catch {
        const fault = `${file.name} could not be written. Is it open in another program?`;
        if (file === this.state.file) this.set({ file: undefined, fault });
      }
    });
  }
}
