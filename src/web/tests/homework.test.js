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
      const choose = (name) => options.isMobile && player.page.getByRole("tab", { name }).click();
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
      await choose("Goals");
      assert.equal(await ticks(), 2);

      await player.button("Write it in My code").click();
      await player.page.keyboard.type("whlie n > 0:\npass");
      assert.equal(
        (await player.code.locator(".cm-line").allTextContents()).join("\n"),
        "def is_emilia(n):\n    whlie n > 0:\n        pass\n",
      );
      await player.sees(/Line 2: .*did you mean while/);
      await player.writes("def is_emilia(n):\n    while n > 0:\n        pass");
      await player.presses("Run my code");
      await player.page.getByRole("cell", { name: "not tried" }).first().waitFor();
      await player.sees(/Line \d: .*still running/);
      await player.isAccessible();

      await player.writes(`${IS_EMILIA}\nprint(is_emilia(int(input("Which? "))))`);
      await player.sees("the function as it last ran");
      await player.downloads();
      assert.match(await player.answer(), /2 of 3 goals.*have not been run/s);
      await player.page.close();
      player = await Player.opens(context, "#teacher", address);
      await choose("My code");
      await player.presses("Run my code");
      assert.match(await player.types("84"), /^True/);
      await player.frame.getByText("the function as it last ran").waitFor({ state: "hidden" });
      assert.match(text(await player.downloads("Download code")), /pairs = /);
      const file = await player.downloads();
      assert.match(await player.answer(), /week-3-adiaz\.jsonl has your work so far: 3 of 3 goals/);
      const mark = JSON.parse(native("grade", file, "--assignment", WEEK_3, "--json"));
      assert.deepEqual([mark.student, mark.score], ["adiaz", 10]);
    },
    options,
  );
}

inBrowser(
  "a mended page goes on with the same work, and another name does not",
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
  await player.presses(/Go on with it/);
  await player.sees("2 of 3 goals met");
  const inItsPage = await Player.opens(context, "", address);
  assert.match(await inItsPage.goals.textContent(), /2 of 3 goals met/);
  assert.match(await inItsPage.code.textContent(), /pairs = /);
});
