// The course's own assignment: set, marked by hand, and marked again on the next day.

import assert from "node:assert/strict";
import { browserTests, CHROMEBOOK, scratch, text } from "./support.js";
import { CULMINATING, programsOf, Teacher, zip } from "./teacher.js";

const inBrowser = await browserTests();
const PEOPLE = {
  ana: ["Díaz, Ana", 1001],
  ben: ["Chen, Ben", 1002],
  cleo: ["Fox, Cleo", 1003],
  dev: ["Rao, Dev", 1004],
};
const ROWS = Object.entries(PEOPLE).map(([login, [name, id]]) => `"${name}",${id},${login},`);
const HEADINGS = "Student,ID,SIS Login ID,Culminating assignment (77)\nPoints Possible,,,100\n";
const GRADEBOOK = scratch("gradebook.csv", `${HEADINGS}${ROWS.join("\n")}\n`);
const FIRST_DAY = { ana: programsOf("ana"), ben: programsOf("ben"), cleo: programsOf("cleo") };

/** A zip as Canvas makes it, of each student's files. */
function download(name, handedIn, upload = 5000) {
  for (const [login, files] of Object.entries(handedIn)) {
    const [person, id] = PEOPLE[login];
    const start = `${person.normalize("NFD").replace(/\W/g, "").toLowerCase()}_${id}_${upload}`;
    for (const [file, content] of files) scratch(`${name}/${start}_${file}`, content);
  }
  return zip(scratch(`${name}.zip`), scratch(name));
}

async function setsIt(teacher) {
  await teacher.fills({
    Title: "Culminating assignment",
    Instructions: "Write three programs, and hand them in.",
  });
  await teacher.field("The Multiplier").check();
  await teacher.button("Add a goal to mark by hand").click();
  await teacher.page.keyboard.type("Its prizes and statistics");
  await teacher.field("Count the Emilia numbers").check();
  await teacher.field("Decode a message").check();
  const files = ["multiplierGame", "multiplierGame", "EmiliaNumbers", "repeatCipher"];
  for (const [at, name] of files.entries())
    await teacher.fills({ File: `ICS3U${name}.py` }, teacher.goal(at + 1));
  await teacher.sees("4 goals, for 25 marks");
  await teacher.isAccessible();
  return teacher.downloads("Download my assignment file");
}

async function marksByHand(teacher) {
  await teacher.presses("Mark by hand (3 to go)");
  // Cleo comes first, since her Multiplier could not be worked out.
  assert.match(await teacher.visited(), /Fox, Cleo/);
  await teacher.keys("2", "Enter", "6", "Enter");
  await teacher.sees(/more than/);
  await teacher.field("Score, of 5").first().fill("3");
  await teacher.keys("Tab", "No statistics.", "Enter");
  assert.match(await teacher.visited(), /Chen, Ben.*: 14 so far/);
  await teacher.isAccessible();
  await teacher.presses("3 No statistics.");
  await teacher.keys("Enter");
  assert.match(await teacher.visited(), /Díaz, Ana.*: 20 so far/);
  await teacher.keys("5", "Enter");
  await teacher.presses("Close");
}

const cells = (gradebook) =>
  gradebook
    .trim()
    .split("\n")
    .slice(2)
    .map((row) => row.split(",").at(-1));

function flagsFor(own, overrides) {
  const column = ["--column", "Culminating assignment", "--out-of", "100"];
  return ["--assignment", own, "--gradebook", GRADEBOOK, "--overrides", overrides, ...column];
}

async function sets(teacher, name, mark) {
  await teacher.presses(name);
  await teacher.fills({ "Set the mark to": mark });
  await teacher.presses("Close");
}

inBrowser(
  "the culminating assignment is set, marked by hand, and right on the second day",
  async (context) => {
    const teacher = await Teacher.arrives(context);
    const own = await setsIt(teacher);
    const monday = download("monday", FIRST_DAY);
    await teacher.adds([monday, own, GRADEBOOK]);
    await marksByHand(teacher);
    assert.ok(await teacher.button("Download gradebook").isDisabled());
    await teacher.presses("Scale the marks to 100");
    await sets(teacher, /Fox, Cleo/, "80");
    await sets(teacher, /Rao, Dev/, "0");
    let overrides = await teacher.downloads("Download overrides");
    const first = await teacher.agreesWithTheProgram(monday, ...flagsFor(own, overrides));
    assert.deepEqual(cells(first), ["100", "68", "80", "0"]);
    assert.equal(await teacher.stored(), 0);
    await teacher.page.close();

    // Dev's work is late, and is Ana's with another comment. Cleo hands in again.
    const copied = FIRST_DAY.ana.map(([name, code]) => [name, `# by Dev\n${code}`]);
    const again = FIRST_DAY.cleo.map(([name, code]) => [name, `${code}\n# mended\n`]);
    const tuesday = download("tuesday", { dev: copied, cleo: again }, 6000);
    const later = await Teacher.arrives(context);
    await later.adds([overrides, tuesday, GRADEBOOK, own, monday]);
    assert.ok((await later.marks()).includes("Fox, Cleo (cleo) 20/25"));
    await later.presses("Scale the marks to 100");
    const notesOf = (id) => later.page.locator(`tr[data-student="${id}"]`).textContent();
    assert.match(await notesOf("cleo"), /has changed since you set/);
    assert.match(await notesOf("dev"), /has changed since you set.*same but for names.*Díaz, Ana/);
    await sets(later, /Rao, Dev/, "50%");
    await later.presses(/Undo for Rao, Dev/);
    await later.presses("Close");
    await later.field("Class files").setInputFiles(scratch("old.csv", "student,score\nana,1\n"));
    await later.presses("Use them");
    assert.ok((await later.marks()).includes("Díaz, Ana (ana) 1/100"));
    await later.presses("Undo");
    overrides = await later.downloads("Download overrides");
    const second = await later.agreesWithTheProgram(tuesday, monday, ...flagsFor(own, overrides));
    assert.equal(second, first);
  },
  CHROMEBOOK,
);

inBrowser(
  "a student's program is run, their other files are opened, and each score is kept",
  async (context) => {
    await context.addInitScript(() => {
      const stream = { write: (text) => (window.kept = text), close: () => {} };
      window.showSaveFilePicker = () => ({ name: "mine.csv", createWritable: () => stream });
    });
    const teacher = await Teacher.arrives(context);
    const page = ["sheet.html", "<script>window.hasRun = true</script>"];
    const work = download("files", { ana: [...FIRST_DAY.ana, page] });
    await teacher.adds([work, CULMINATING, GRADEBOOK, scratch("syllabus.pdf", "%PDF-1.4")]);
    await teacher.sees("1 student, beside 1 file of nobody's");
    await teacher.adds([scratch("seats.csv", "Student,ID,Seat\nAna,1001,3\n")]);
    await teacher.sees(/stays the gradebook/);

    await teacher.presses("Mark by hand (1 to go)");
    await teacher.keys("4", "Enter");
    await teacher.presses("Keep saving to a file");
    await teacher.field("Score, of 5").fill("4.5");
    await teacher.keys("Enter");
    await teacher.page.waitForFunction(() => window.kept?.includes("4.5"));

    await teacher.fills({ "Set the mark to": "21.25" });
    assert.match(text(await teacher.downloads("Download overrides")), /21\.25/);

    await teacher.turnsTo("ICS3UrepeatCipher.py");
    await teacher.presses("Run it");
    await teacher.keys("++-####", "Enter");
    await teacher.page.getByLabel("What it prints").getByText(/BAD/).waitFor();
    await teacher.turnsTo("sheet.html");
    assert.equal(text(await teacher.downloads("Save this file")), page[1]);
    assert.equal(await teacher.page.evaluate(() => window.hasRun), undefined);
  },
);
