// A homework of whole programs: writing, running, checking and handing in.

import assert from "node:assert/strict";
import { basename } from "node:path";
import {
  browserTests,
  CHROMEBOOK,
  native,
  PATIENCE,
  PHONE,
  Player,
  pageFor,
  project,
  scratch,
  text,
} from "./support.js";

const inBrowser = await browserTests();

const CULMINATING = project("scripts/culminating.toml");
const [GAME, EMILIA, CIPHER] = [
  "ICS3UmultiplierGame.py",
  "ICS3UEmiliaNumbers.py",
  "ICS3UrepeatCipher.py",
];
const pathOf = (student, file) => project(`scripts/culminating/${student}/${file}`);
const culminating = pageFor(CULMINATING, "culminating.html");

const TAX = `version = 2
title = "Tax"
instructions = """${"Read all of this before you begin. ".repeat(30)}"""

[[goals]]
title = "Add the tax"
file = "tax.py"
task = """
Ask for a price.

1. Double it.
2. Print it as <b>:

\`\`\`
Total: 10
\`\`\`
"""
solution = "print('Total:', int(input()) * 2)"
runs = ["5", "0"]
hidden_runs = ["7"]
`;
const tax = pageFor(scratch("tax.toml", TAX), "tax.html");

const ticks = (player) => player.page.locator("#goals .tick.met").count();

inBrowser(
  "three programs go from a Chromebook to a phone, and are marked as the page showed",
  async (context, browser) => {
    const school = await Player.doesHomework(context, culminating, "bne");
    assert.deepEqual(await school.files(), [GAME, EMILIA, CIPHER]);
    assert.equal(await school.button("roll").count(), 0);
    await school.sees("Your teacher marks this by hand");

    const game = text(pathOf("ben", GAME));
    await school.runs(game.replace("import random", "import radnom"));
    await school.sees(/Line 1: .*radnom/);
    await school.runs(game);
    await school.results.getByText(/After roll 4 5; roll 4 3 you have 4 points/).waitFor();
    assert.match(await school.answers("Ben"), /^What is your name\? Ben\nWelcome Ben/);
    assert.match(await school.presses("Run this case"), /rolled a 4 and a 3\nYou have 4 points/);
    await school.isAccessible();
    const lines = await school.page.evaluate(() => {
      const height = (selector) => document.querySelector(selector).getBoundingClientRect().height;
      return height(".cm-scroller") / height(".cm-line");
    });
    assert.ok(lines >= 16, `the editor shows ${lines} lines`);

    await school.edits(EMILIA);
    await school.writes("n = 0\nwhile n < 1000:\n    count = n");
    await school.button("Run my code").click();
    await school.page.getByRole("progressbar").waitFor();
    await school.writes(text(pathOf("ben", EMILIA)));
    assert.match(await school.presses("Stop"), /Stopped at line \d of ICS3UEmiliaNumbers/);
    await school.edits(CIPHER);
    await school.writes("print((");

    await school.button(/^Username/).click();
    await school.signsIn("ben");
    await school.sees("You are now ben, and your code has come along");
    const carried = await school.downloads();

    const other = await browser.newContext(PHONE);
    other.setDefaultTimeout(PATIENCE);
    const home = await Player.doesHomework(other, culminating, "ben");
    await home.page.locator("#picker").setInputFiles(carried);
    await home.sees("1 of 3 goals met, for 14 of 25 marks");
    await home.page.locator("#picker").setInputFiles(pathOf("ben", CIPHER));
    await home.presses("Replace");
    await home.presses("Run my code");
    await home.presses("Run this case");
    assert.match(await home.answer(), /\nABB\n/);
    await home.isAccessible();
    await home.runs(text(pathOf("ana", CIPHER)));
    await home.turnsTo("Goals");
    await home.sees("2 of 3 goals met, for 19 of 25 marks");

    const marked = JSON.parse(
      native("grade", await home.downloads(), "--assignment", CULMINATING, "--json"),
    );
    assert.equal(marked.student, "ben");
    assert.deepEqual(
      marked.criteria.map(({ earned }) => earned),
      [9, null, 5, 5],
    );
    await other.close();
  },
  CHROMEBOOK,
);

inBrowser(
  "a task stands beside its file, a difference is marked, and an edit takes the tick",
  async (context) => {
    const player = await Player.doesHomework(context, tax, "ana");
    const { goals, results } = player;
    assert.deepEqual(await goals.locator(".blocks li").allTextContents(), [
      "Double it.",
      "Print it as <b>:",
    ]);
    assert.equal(await goals.locator("pre").textContent(), "Total: 10");
    const hidden = await goals.getByText("1 hidden check").boundingBox();
    assert.ok(hidden.y < CHROMEBOOK.viewport.height);

    await player.runs("print('Total:', int(input('Price? ')) * 3)");
    assert.deepEqual(await results.locator("mark").allTextContents(), ["10", "15"]);
    assert.match(await player.presses("Run this case"), /Price\? 5\nTotal: 15/);
    await player.writes("print('Total:', int(input('Price? ')) * 2)");
    await player.presses("Check");
    assert.equal(await ticks(player), 1);
    await player.code.press("x");
    await player.sees("changed since this check");
    assert.equal(await ticks(player), 0);

    await player.runs("import turtle\nturtle.forward(9)");
    await goals.getByText("does not support the module turtle").waitFor();
    await goals.getByRole("img", { name: "for your teacher to decide" }).waitFor();
  },
  CHROMEBOOK,
);

inBrowser("output shows while a program sleeps, and a flood costs no work", async (context) => {
  const player = await Player.doesHomework(context, tax, "ana");
  await player.writes(
    "import os, time\nprint('gone')\nos.system('clear')\nprint('wait', end='')\ntime.sleep(9999)",
  );
  await player.button("Run my code").click();
  await player.page.locator(".sheet").getByText("wait").waitFor();
  assert.doesNotMatch(await player.log.textContent(), /gone/);
  assert.match(text(await player.downloads()), /time\.sleep/);
  await player.presses("Stop");
  await player.sees("Stopped at line 5 of tax.py");

  assert.match(await player.runs("while True: print('<img src=x>')"), /was stopped/);
  assert.equal(await player.page.locator("img[src]").count(), 0);
  await player.runs("kept = []\nwhile True: kept.append('x' * 9000000 + str(len(kept)))");
  await player.results.getByText(/past the limit of 256 MiB/).waitFor();
  await player.reloads();
  assert.match(await player.code.textContent(), /kept\.append/);
});

inBrowser("a long check holds up no key or call, and Stop ends it", async (context) => {
  const goal = (_, at) =>
    `[[goals]]\ntitle = "${at}"\nfile = "a.py"\nsolution = "print(input())"\nruns = ["1", "2"]\n`;
  const many = `version = 2\ntitle = "Many"\n${Array.from({ length: 50 }, goal).join("")}`;
  const address = pageFor(scratch("many.toml", many), "many.html");
  const player = await Player.doesHomework(context, address, "ana");
  await player.writes("while True: pass");
  await player.button("Check").click();
  await player.sees("Checking your code");
  await player.code.pressSequentially(" # typed");
  assert.equal(await player.code.textContent(), "while True: pass # typed");
  await player.starts("print(6 * 7)");
  await player.log.getByText("42").waitFor();
  await player.sees("Checking your code");
  await player.presses("Stop");
  await player.sees("changes that are not checked yet");
});

inBrowser(
  "with a phone's keyboard up, every tap lands",
  async (context) => {
    const player = await Player.doesHomework(context, tax, "ana");
    await player.runs("print(input('Name? ') * 2)");
    await player.question.fill("ab");
    assert.match(await player.presses("Enter"), /abab/);
    await player.box.focus();
    await player.turnsTo("Goals");
    await player.sees("Ask for a price");
  },
  { ...PHONE, viewport: { width: 360, height: 330 } },
);

inBrowser("files are added, imported, renamed and removed by the keyboard", async (context) => {
  const player = await Player.doesHomework(context, tax, "ana");
  const { keyboard } = player.page;
  await player.button("Add a file").press("Enter");
  await keyboard.type("tax\n");
  await player.sees("You have a tax.py already");
  await keyboard.type("_rules\n");
  await player.code.and(player.page.locator(":focus")).waitFor();
  await keyboard.type("def double(n):\nreturn 2 * n");
  await player.page.getByRole("tab", { name: "tax_rules.py" }).press("ArrowLeft");
  await player.writes("from tax_rules import double\nprint('Total:', double(int(input())))");
  await keyboard.press("Control+Enter");
  await player.question.waitFor();
  await keyboard.type("4\n");
  assert.match(await player.answer(), /^4\nTotal: 8/);
  assert.equal(await ticks(player), 1);

  await player.edits("tax_rules.py");
  await player.button("Rename").press("Enter");
  await keyboard.press("Control+a");
  await keyboard.type("rules\n");
  assert.equal(basename(await player.downloads("Download file")), "rules.py");
  await player.button("Remove").press("Enter");
  await player.button("Remove it").press("Enter");
  await player.presses("Check");
  assert.deepEqual([await player.files(), await ticks(player)], [["tax.py"], 0]);
});

inBrowser("a question outlives another tab's work, and afresh leaves no name", async (context) => {
  const player = await Player.doesHomework(context, tax, "ana");
  await player.runs("print(input('Name? ') * 2)");
  const other = await Player.opens(context, "", tax);
  await other.types("x = 1");
  await other.writes("# from the other tab");
  await player.code.getByText("# from the other tab").waitFor();
  assert.match(await player.answers("ab"), /abab/);

  await player.page.locator("#picker").setInputFiles(scratch("tax (1).py", "print(1)"));
  await player.presses("Cancel");
  assert.equal(await player.code.textContent(), "# from the other tab");

  await player.button("Start afresh").click();
  await player.button("Erase everything").click();
  for (const { page } of [player, other]) {
    await page.getByRole("textbox", { name: "Username" }).waitFor();
    assert.doesNotMatch(await page.locator("#app").innerText(), /\bana\b/);
  }
});
