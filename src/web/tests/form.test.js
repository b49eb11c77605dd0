// The form on which a homework is set.

import assert from "node:assert/strict";
import { browserTests, PHONE, project, text } from "./support.js";
import { CULMINATING, Teacher } from "./teacher.js";

const inBrowser = await browserTests();
const GREETING = 'name = input("Name? ")\nprint("Hello,", name)';

inBrowser(
  "a program's expected output follows its solution, before the form is whole",
  async (context) => {
    const teacher = await Teacher.arrives(context);
    await teacher.button("Add a program").click();
    await teacher.fills({ Solution: GREETING, "Typed in run 1": "Ada" });
    await teacher.sees("Hello, Ada");
    await teacher.button("Add a hidden run").click();
    await teacher.page.keyboard.type("Grace");
    await teacher.sees("Hello, Grace");
    await teacher.isAccessible();

    await teacher.fills({ Solution: "while True:\n    pass" });
    await teacher.button("Stop").waitFor();
    await teacher.fills({ Solution: GREETING.replace("Hello", "Goodbye") });
    await teacher.sees("Goodbye, Ada");

    await teacher.button("Download my assignment file").click();
    await teacher.page.locator("[name=title][aria-invalid=true]:focus").waitFor();
    await teacher.page.keyboard.type("Week 1");
    await teacher.field("Give a share of the marks for each run that is right").check();
    const own = text(await teacher.downloads("Download my assignment file"));
    assert.match(own, /title = "Write main.py"\nworth = 5\npartial = true.*"Ada".*"Grace"/s);
  },
  PHONE,
);

inBrowser("an unfinished form is kept until it is downloaded or discarded", async (context) => {
  const teacher = await Teacher.arrives(context);
  await teacher.button("Add a function").click();
  await teacher.fills({ Title: "Week 2", Function: "half(" });
  await teacher.page.reload();
  await teacher.page.locator("[name=function][aria-invalid=true]").waitFor();
  const unfinished = await teacher.downloads("Save unfinished");

  await teacher.field("Open a file").setInputFiles(CULMINATING);
  await teacher.button("Cancel").click();
  await teacher.button("Discard").click();
  await teacher.button("Discard it").click();
  await teacher.goal(1).waitFor({ state: "detached" });
  assert.equal(await teacher.stored(), 0);

  await teacher.field("Open a file").setInputFiles(unfinished);
  assert.equal(await teacher.field("Function").inputValue(), "half(");
  await teacher.button("Remove goal").click();
  await teacher.button("Remove it").click();
  await teacher.field("Redeem coupons").check();
  assert.equal(await teacher.stored(), 1);
  await teacher.downloads("Download my assignment file");
  assert.equal(await teacher.stored(), 0);
});

inBrowser("a change that would orphan work says so when it is made", async (context) => {
  const teacher = await Teacher.arrives(context);
  await teacher.field("Open a file").setInputFiles(project("tests/data/assignment-version-1.toml"));
  await teacher.sees("3 goals, for 10 marks");
  await teacher.fills({ Title: "Week 5" });
  await teacher.sees(/no longer match it: its title was "Week 3"/);
  await teacher.isAccessible();
  await teacher.fills({ Title: "Week 3" });
  await teacher.page.getByText("Dice, house rules and story").click();
  await teacher.field("Give each student dice of their own").uncheck();
  await teacher.sees("it had other dice");
  await teacher.field("Give each student dice of their own").check();
  await teacher.button("It is not handed out").waitFor({ state: "detached" });
  assert.equal(await teacher.stored(), 0);
});
