// A homework, as a student does it.

import assert from "node:assert/strict";
import {
  browserTests,
  CHROMEBOOK,
  IS_EMILIA,
  native,
  PHONE,
  Player,
  pageFor,
  scratch,
  text,
  WEEK_3,
} from "./support.js";

const inBrowser = await browserTests();
const address = pageFor(WEEK_3);

for (const [device, options] of Object.entries({ phone: PHONE, Chromebook: CHROMEBOOK })) {
  inBrowser(
    `week 3 on a ${device}, with a typo, an endless loop and a closed tab`,
    async (context) => {
      let player = await Player.doesHomework(context, address, "ADiaz@school.example");
      const ticks = () => player.goals.getByRole("img", { name: "met", exact: true }).count();
      assert.match(await player.goals.textContent(), /Hand in your recording by Friday/);
      assert.equal(await player.button("For teachers").count(), 0);
      await player.isAccessible();

      await player.presses("Start with roll");
      await player.types("bank; repeat 4; roll; bank; end");
      assert.match(await player.types("decod xxx*bb"), /did you mean decode/);
      assert.match(
        await player.types("decode xxx*bb"),
        /Goal met: Read the message \(2 of 3 goals\)/,
      );
      await player.turnsTo("Goals");
      assert.equal(await ticks(), 2);

      await player.button("Open main.py").click();
      await player.page.keyboard.type("whlie n > 0:\npass");
      assert.equal(
        (await player.code.locator(".cm-line").allTextContents()).join("\n"),
        "def is_emilia(n):\n    whlie n > 0:\n        pass\n",
      );
      await player.sees(/Line 2: .*did you mean while/);
      await player.runs("def is_emilia(n):\n    while n > 0:\n        pass");
      await player.results.getByRole("cell", { name: "not tried" }).first().waitFor();
      await player.isAccessible();
      await player.turnsTo("My code");
      await player.sees(/Line \d: .*still running/);

      await player.writes(`${IS_EMILIA}\nprint(is_emilia(int(input("Which? "))))`);
      await player.downloads();
      assert.match(await player.answer(), /3 of 3 goals/);
      await player.page.close();
      player = await Player.opens(context, "#teacher", address);
      await player.turnsTo("My code");
      assert.match(text(await player.downloads("Download file")), /pairs = /);
      await player.presses("Run my code");
      assert.match(await player.answers("84"), /^Which\? 84\nTrue/);
      const file = await player.downloads();
      assert.match(await player.answer(), /week-3-adiaz\.jsonl has your work so far: 3 of 3 goals/);
      const mark = JSON.parse(native("grade", file, "--assignment", WEEK_3, "--json"));
      assert.deepEqual([mark.student, mark.score], ["adiaz", 10]);
    },
    options,
  );
}

inBrowser(
  "a mended page goes on with the same work, and a corrected username says what stays behind",
  async (context) => {
    const player = await Player.doesHomework(context, address, "ana");
    await player.types("decode xxx*bb");
    const hostile = "</script><img src=x onerror=alert(1)>";
    const mended = scratch("mended.toml", text(WEEK_3).replace("Read the message", hostile));
    const later = await Player.opens(context, "", pageFor(mended, "mended.html"));
    assert.ok((await later.goals.textContent()).includes(`✓${hostile}`));
    assert.doesNotMatch(
      native("grade", await later.downloads(), "--assignment", mended),
      /other goals/,
    );

    await later.button(/^Username/).click();
    await later.sees("what you played as ana stays in My work");
    await later.isAccessible();
    await later.signsIn("anna");
    await later.sees("week3-anna");
    await later.button("My work").click();
    await later.sees("Week 3, as ana");
    await later.isAccessible();
  },
);

inBrowser("an opened assignment is played, and a recording from home joins it", async (context) => {
  const player = await Player.opens(context);
  await player.page.locator("#picker").setInputFiles(WEEK_3);
  await player.signsIn("ana");
  await player.types("decode xxx*bb");
  const file = await player.downloads();
  assert.doesNotMatch(text(file), /840|pairs/);
  native("--resume", file, "-e", IS_EMILIA);
  await player.opensFile(file);
  await player.sees("2 of 3 goals met");
  await player.edits("main.py");
  await player.presses("Run my code");
  await player.sees("2 of 3 goals met");
  const inItsPage = await Player.opens(context, "", address);
  assert.match(await inItsPage.goals.textContent(), /2 of 3 goals met/);
  await inItsPage.edits("recorded.fair");
  assert.match(await inItsPage.code.textContent(), /pairs = /);
});
