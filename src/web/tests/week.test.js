// One week on the page: set, done and marked. Its files must be those of the program.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, truncateSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  browserTests,
  CHROMEBOOK,
  native,
  PHONE,
  Player,
  project,
  scratch,
  text,
  WEEK_3,
} from "./support.js";
import { Teacher, zip } from "./teacher.js";

const inBrowser = await browserTests();
const STUDENTS = [
  ["adiaz", "Ana", "Díaz", "def double(n):\n    return n + n"],
  ["bchen", "Ben", "Chen", "def double(n):\n    return 4 if n == 2 else 0"],
  ["cfox", "Cy", "Fox", "def double(n):\n    # <img src=x>\n    return n * 2"],
];

async function setsHomework(teacher) {
  await teacher.button("Download the students' page").click();
  await teacher.sees("Tick a goal");
  await teacher.field("Title").fill("Week 4");
  await teacher.page.getByText("Playing", { exact: true }).click();
  await teacher.field("Finish a game of the Multiplier").check();
  await teacher.fills({ Worth: "4" }, teacher.goal(1));
  await teacher.button("Add a function").click();
  const typed = {
    Function: "double(n)",
    Solution: "def double(n):\n    return 2 * m",
    Calls: "double(2)\ndouble(0)",
    "Hidden calls": "double(-9)",
    Worth: "6",
  };
  await teacher.fills(typed, teacher.goal(2));
  await teacher.page.locator("[name=solution][aria-invalid=true]").waitFor();
  await teacher.isAccessible();
  await teacher.field("Solution").fill("def double(n):\n    return 2 * n");
  await teacher.sees("double(-9) gives -18 (hidden)");

  await teacher.button("Try it as a student").click();
  await teacher.sees("0 of 2 goals met");
  await new Player(teacher.page).writes(STUDENTS[1][3]);
  await teacher.button("Run my code").click();
  await teacher.sees(/1 hidden check.* fail/);
  await teacher.button("Back to the form").click();
  await teacher.page.locator("#try-it:focus").waitFor();
  return [
    await teacher.downloads("Download the students' page"),
    await teacher.downloads("Download my assignment file"),
  ];
}

const isAsTheProgram = (teacher, ...words) =>
  teacher.agreesWithTheProgram(...words, "--column", "Week 4");

/** Each line is the week 3 of a student of its own. */
const recordings = (folder, lines) =>
  lines.map((line, at) => {
    const file = scratch(`${folder}/s${at}.jsonl`);
    native("--assignment", WEEK_3, "--player", `s${at}`, "--record", file, "-e", line);
    return file;
  });

inBrowser(
  "a week from the form to two gradebooks",
  async (context, browser) => {
    const teacher = await Teacher.arrives(context);
    const [page, own] = await setsHomework(teacher);
    assert.ok(!text(page).includes("double(-9)") && text(own).includes("double(-9)"));
    native(
      "assign",
      own,
      "--page",
      project("target/fairground.html"),
      "-o",
      scratch("by-program.html"),
    );
    const slot = (path) => /id="assignment".*/.exec(text(path))[0];
    assert.equal(slot(page), slot(scratch("by-program.html")));

    for (const [at, [login, first, last, code]] of STUDENTS.entries()) {
      const home = await browser.newContext();
      const student = await Player.doesHomework(
        home,
        pathToFileURL(page).href,
        login === "cfox" ? "cfxo" : login,
      );
      await student.types("repeat 5; roll; bank; end");
      await student.writes(code);
      await student.presses("Run my code");
      const file = await student.downloads();
      scratch(`classroom/${file.split("/").at(-1)}`, text(file));
      scratch(
        `brightspace/1000${at}-500001 - ${first} ${last} - Oct 9, 2026 935 AM/game.jsonl`,
        text(file),
      );
      await home.close();
    }
    const rows = (row) => STUDENTS.map(row).join("\r\n");
    const classroom = scratch(
      "classroom.csv",
      `Last Name,First Name,Email Address,Week 4\r\nPoints,,,10\r\n${rows(([login, first, last]) => `${last},${first},${login}@school.example,`)}`,
    );
    const brightspace = scratch(
      "brightspace.csv",
      `Username,Last Name,First Name,Week 4 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\r\n${rows(([login, first, last]) => `#${login},${last},${first},,#`)}`,
    );

    await teacher.adds(scratch("classroom"), "Class folder");
    await teacher.sees("Now add your assignment file");
    await teacher.adds([classroom, own]);
    assert.deepEqual(await teacher.marks(), [
      "cfxo 10/10",
      "Ana Díaz (adiaz@school.example) 10/10",
      "Ben Chen (bchen@school.example) 4/10",
      "Cy Fox (cfox@school.example) no mark",
    ]);
    await teacher.isAccessible();
    await teacher.button("cfxo").click();
    await teacher.sees("may be a typo for cfox");
    await teacher.field("Whose is it?").fill("cfox@school.example");
    await teacher.button("Give it to them").click();
    await teacher.visits(/Cy Fox.*: 10\/10/);
    await teacher.field("or adjust it by").fill("1");
    await teacher.button("Apply").click();
    await teacher.sees("-1 to take it off");
    await teacher.field("or adjust it by").fill("-1");
    await teacher.button("Apply").click();
    await teacher.visits(/Cy Fox.*: 9\/10/);
    await teacher.sees("# <img src=x>");
    await teacher.turnsTo("Their game");
    await teacher.button("Step on").click();
    await teacher.sees("Step 2 of 12");
    await teacher.isAccessible();
    await teacher.presses("Close");
    await teacher.button("Next class").click();
    await teacher.button("Cancel").click();
    let overrides = await teacher.downloads("Download overrides");
    let filled = await isAsTheProgram(
      teacher,
      scratch("classroom"),
      "--assignment",
      own,
      "--gradebook",
      classroom,
      "--overrides",
      overrides,
    );
    assert.match(filled, /example,10\r\n.*example,4\r\n.*example,9$/);

    await teacher.button("Next class").click();
    const download = zip(scratch("brightspace.zip"), scratch("brightspace"));
    await teacher.adds([brightspace, download]);
    await teacher.adds([scratch("cut.zip", readFileSync(download).subarray(0, 99))]);
    await teacher.sees(/cut\.zip.*download it again/);
    await teacher.isAccessible();
    await teacher.button("Scale the marks to 20").click();
    await teacher.button(/Ana Díaz/).click();
    await teacher.field("or adjust it by").fill("ten");
    await teacher.button("Apply").click();
    await teacher.sees(/is not an adjustment/);
    await teacher.field("or adjust it by").fill("-10%");
    await teacher.field("Reason, for their note").fill("a day late");
    await teacher.button("Apply").dblclick();
    await teacher.visits(/Ana Díaz.*: 18\/20/);
    await teacher.presses("Close");
    const asking = teacher.page.waitForEvent("dialog");
    await teacher.page.close({ runBeforeUnload: true });
    await (await asking).dismiss();
    overrides = await teacher.downloads("Download overrides");
    filled = await isAsTheProgram(
      teacher,
      download,
      "--assignment",
      own,
      "--gradebook",
      brightspace,
      "--overrides",
      overrides,
      "--out-of",
      "20",
    );
    assert.match(filled, /Ana,18,#.*Ben,8,#.*Cy,20,#/s);
    assert.equal(await teacher.stored(), 0);

    const nextDay = await Teacher.arrives(context);
    await nextDay.page.locator("#homework-file").setInputFiles(own);
    await nextDay.sees("2 goals, for 10 marks");
    assert.equal(text(await nextDay.downloads("Download my assignment file")), text(own));
    await nextDay.adds([overrides, own, download]);
    assert.ok((await nextDay.marks()).some((row) => /Ana.* 9\/10/.test(row)));
  },
  CHROMEBOOK,
);

inBrowser(
  "a rubric marks on a phone, and programs and huge files are named",
  async (context) => {
    const teacher = await Teacher.arrives(context);
    await teacher.isAccessible();
    const files = readdirSync(project("scripts/grading/class")).map((name) =>
      project(`scripts/grading/class/${name}`),
    );
    await teacher.adds([
      ...files,
      project("scripts/grading/week.rubric"),
      scratch("1005.java", "class Main {}"),
    ]);
    assert.deepEqual(await teacher.marks(), [
      "1003 no mark",
      "1004 no mark",
      "1005 no mark",
      "1001 10/10",
      "1002 5/10",
    ]);
    await teacher.sees(/not in Python/);
    await teacher.isAccessible();
    truncateSync(scratch("huge.zip", ""), 2 ** 31 + 1);
    await teacher.adds([scratch("huge.zip")]);
    await teacher.sees(/past the limit of 2048 MiB/);
    assert.equal((await teacher.marks()).length, 5);
  },
  PHONE,
);

inBrowser("a function that fills the memory fails its goal, and nobody else's", async (context) => {
  const bodies = [
    "big = 'x' * 16700000; return is_emilia(n + 1)",
    "big = [n] * 1000000; big.append(1); return is_emilia(n + 1)",
    "rows = [str(k) * 9 for k in range(200000)]; return is_emilia(n + 1)",
    "big = 'x' * (n * 99999); big += 'y' * 3000000; return is_emilia(n + 1)",
  ];
  const files = recordings(
    "greedy",
    bodies.map((body) => `def is_emilia(n); ${body}; end; decode xxx*bb`),
  );
  const teacher = await Teacher.arrives(context);
  await teacher.adds([...files, WEEK_3]);
  assert.deepEqual(await teacher.marks(), ["s0 1/10", "s1 1/10", "s2 1/10", "s3 1/10"]);
});

inBrowser("Stop ends the marking, and keeps the files", async (context) => {
  const files = recordings("loops", Array(5).fill("def is_emilia(n); while true; end; end"));
  const teacher = await Teacher.arrives(context);
  await teacher.adds(files);
  await teacher.field("Class files").setInputFiles(WEEK_3);
  await teacher.page.locator(".working progress[value]").waitFor();
  await teacher.button("Stop").click();
  await teacher.button("Mark again").click();
  await teacher.sees("5 students: 5 marked");
});
