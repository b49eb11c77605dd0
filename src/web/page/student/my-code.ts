// My code: what the student does to the editor's files.

import { confirmed } from "../dom";
import { download } from "../downloads";
import { latest, merged, named, replacesText, withText } from "../files";
import type { CodeFile } from "../protocol";
import { state, update } from "../state";

export class MyCode {
  constructor(private readonly save: (files: CodeFile[]) => void) {}

  show(name: string): void {
    update({ openFile: named(state.files, name)?.name ?? state.openFile, pane: "code" });
  }

  write(name: string, text: string): void {
    this.save(withText(state.files, name, text));
  }

  add(name: string): void {
    this.write(name, "");
    this.show(name);
  }

  rename(old: CodeFile, name: string): void {
    const renamed = state.files.map((file) => (file.name === old.name ? { ...file, name } : file));
    this.save(withText(renamed, name, old.text));
    this.show(name);
  }

  async remove({ name, text }: CodeFile): Promise<void> {
    const effect = "Its code is erased, and is no longer handed in.";
    if (text.trim() && !(await confirmed(`Remove ${name}?`, effect, "Remove it"))) return;
    this.save(state.files.filter((file) => file.name !== name));
  }

  download({ name, text }: CodeFile): void {
    download(name, text);
  }

  /** Asks before it replaces any text. A file that comes empty replaces none. */
  async takeIn(files: CodeFile[]): Promise<void> {
    let coming = files.filter(({ name, text }) => text.trim() || !named(state.files, name));
    const clashes = coming.filter((file) => replacesText(state.files, file));
    if (clashes.length > 0) {
      const names = new Intl.ListFormat("en").format(clashes.map(({ name }) => name));
      const effect = "The editor has other code under that name. Cancel keeps the editor's.";
      if (!(await confirmed(`Replace ${names}?`, effect, "Replace")))
        coming = coming.filter((file) => !clashes.includes(file));
    }
    if (coming.length === 0) return;
    this.save(merged(state.files, coming));
    update({ openFile: latest(state.files)?.name ?? "" });
  }
}
