// A teacher at the page, and the files that course systems give them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { native, PAGE, Player, project, scratch, text } from "./support.js";

export const CULMINATING = project("scripts/culminating.toml");

export class Teacher extends Player {
  static async arrives(context) {
    const teacher = new Teacher(await context.newPage());
    await teacher.page.goto(`${PAGE}#teacher`);
    await teacher.field("An algorithm sheet").waitFor();
    return teacher;
  }

  field(label, within = this.page) {
    return within.getByLabel(label, { exact: true });
  }

  goal(number) {
    return this.page.getByRole("region", { name: `Goal ${number}`, exact: true });
  }

  async fills(typed, within = this.page) {
    for (const [label, value] of Object.entries(typed)) await this.field(label, within).fill(value);
  }

  async rests() {
    await this.page.locator("#mark[data-tasks='0']").waitFor();
  }

  /** Waits for the heading of a student's view. */
  visits(name) {
    return this.page.getByRole("dialog", { name }).waitFor();
  }

  async presses(name) {
    await this.button(name).click();
    await this.rests();
  }

  /** Each is a key's name, or text to type. */
  async keys(...all) {
    for (const key of all) {
      if (/^(Enter|Tab|Escape|Arrow\w+)$/.test(key)) await this.page.keyboard.press(key);
      else await this.page.keyboard.type(key);
      await this.rests();
    }
  }

  async adds(paths, label = "Class files") {
    await this.page.getByRole("tab", { name: "Mark" }).click();
    await this.field(label).setInputFiles(paths);
    await this.rests();
  }

  async turnsTo(pane) {
    await this.page.getByRole("tab", { name: pane }).click();
    await this.rests();
  }

  /** Each row's student and mark. */
  async marks() {
    await this.rests();
    const cells = (rows) =>
      rows.map((row) => `${row.cells[0].textContent} ${row.cells[1].textContent}`);
    return this.page.locator("#rows tr").evaluateAll(cells);
  }

  /** The name and mark of the student who is open. */
  visited() {
    return this.page.locator("#dossier-title").textContent();
  }

  /** The page's files must be those that `grade` writes with these words. Gives the gradebook. */
  async agreesWithTheProgram(...words) {
    const out = scratch(`${crypto.randomUUID()}/out`);
    const files = { gradebook: "-o", marks: "--csv", working: "--working", notes: "--feedback" };
    const flags = Object.entries(files).flatMap(([name, flag]) => [flag, `${out}-${name}`]);
    native("grade", ...words, ...flags);
    for (const name of ["gradebook", "marks", "working"]) {
      const bytes = (path) => readFileSync(path, "latin1");
      assert.equal(bytes(await this.downloads(`Download ${name}`)), bytes(`${out}-${name}`), name);
    }
    const notes = (folder) => readdirSync(folder).map((name) => [name, text(`${folder}/${name}`)]);
    assert.deepEqual(
      notes(unzip(await this.downloads("Download notes"), `${out}-unzipped`)),
      notes(`${out}-notes`),
    );
    return text(`${out}-gradebook`);
  }

  /** How many things the browser has stored for the page. */
  stored() {
    return this.page.evaluate(async () => {
      const done = (request) =>
        new Promise((resolve) =>
          request.addEventListener("success", () => resolve(request.result)),
        );
      const databases = await Promise.all(
        (await indexedDB.databases()).map(({ name }) => done(indexedDB.open(name))),
      );
      const counts = databases.flatMap((each) =>
        [...each.objectStoreNames].map((name) =>
          done(each.transaction(name).objectStore(name).count()),
        ),
      );
      return (await Promise.all(counts)).reduce(
        (sum, count) => sum + count,
        localStorage.length + sessionStorage.length,
      );
    });
  }
}

/** The names and texts of the three programs that one of the sample students wrote. */
export function programsOf(author) {
  const folder = project(`scripts/culminating/${author}`);
  return readdirSync(folder).map((name) => [name, text(`${folder}/${name}`)]);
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
