// A teacher at the page, and the files that course systems give them.

import { execFileSync } from "node:child_process";
import { PAGE, Player } from "./support.js";

export class Teacher extends Player {
  static async arrives(context) {
    const teacher = new Teacher(await context.newPage());
    await teacher.page.goto(`${PAGE}#teacher`);
    await teacher.field("Buy a prize").waitFor();
    return teacher;
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  async rests() {
    await this.page.locator("#mark[aria-busy='false']").waitFor();
  }

  async adds(paths, label = "Class files") {
    await this.page.getByRole("tab", { name: "Mark" }).click();
    await this.field(label).setInputFiles(paths);
    await this.rests();
  }

  /** Each row's student and mark. */
  async marks() {
    await this.rests();
    const cells = (rows) =>
      rows.map((row) => `${row.cells[0].textContent} ${row.cells[1].textContent}`);
    return this.page.locator("#rows tr").evaluateAll(cells);
  }
}

export function zip(path, folder) {
  execFileSync("python3", [
    "-c",
    "import shutil, sys; shutil.make_archive(sys.argv[1], 'zip', sys.argv[2])",
    path.replace(/\.zip$/, ""),
    folder,
  ]);
  return path;
}

export function unzip(path, folder) {
  execFileSync("python3", ["-m", "zipfile", "-e", path, folder]);
  return folder;
}
