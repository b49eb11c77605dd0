// Playing: the buttons, the box, Stop and opened files.

import assert from "node:assert/strict";
import { browserTests, native, PAGE, PHONE, Player, project, scratch, text } from "./support.js";

const inBrowser = await browserTests();

inBrowser(
  "a whole game on a phone, by its buttons, is the game of the native program",
  async (context) => {
    const player = await Player.opens(context, "#Seed=Week3-Ada");
    const round = ["roll", "roll", "roll", "bank"];
    for (const name of Array(5).fill(round).flat()) await player.presses(name);
    assert.match(await player.answer(), /Download recording makes the file to hand in/);
    assert.match(await player.presses("Buy Sticker for 10 points"), /^Bought 1 x Sticker/);
    await player.isAccessible();
    const file = await player.downloads();
    assert.match(file, /game-week3-ada\.jsonl$/);

    const replayed = native("replay", "--json", file).trim().split("\n");
    assert.equal(JSON.parse(replayed.pop()).status, "consistent");
    const game = `repeat 5; ${round.join("; ")}; end; buy 1`;
    assert.equal(`${replayed.join("\n")}\n`, native("--json", "--seed", "week3-ada", "-e", game));
  },
  PHONE,
);

inBrowser(
  "a double tap makes one move, and there is a way back",
  async (context) => {
    const player = await Player.opens(context, "?seed=1");
    const { clock } = player.page;
    await clock.install();
    const tapsTwice = async (name) => {
      await player.button(name).first().click({ trial: true });
      const { x, y } = await player.button(name).first().boundingBox();
      // No time passes between the taps, however slow the computer is.
      await clock.pauseAt(await player.page.evaluate(() => Date.now() + 3_600_000));
      await player.page.touchscreen.tap(x + 9, y + 20);
      await player.settles();
      await player.page.touchscreen.tap(x + 9, y + 20);
      await player.settles();
      await clock.resume();
    };
    assert.ok(await player.button("bank").isDisabled());
    await player.types("repeat 3; bank; end; roll 9 6");
    await tapsTwice("bank");
    assert.equal(await player.status(), "round 5/5 | points 0 | account 15");
    await player.types("roll 9 6");
    await tapsTwice("bank");
    await player.presses("adventure");
    await tapsTwice(/^choose 1/);
    await player.presses(/Back to the dice/);
    assert.equal(await player.status(), "game over | account 30");
    assert.equal(
      await player.types("print seed, count(adventure), count(buy), count(new)"),
      "1 2 0 0",
    );
  },
  PHONE,
);

inBrowser(
  "Stop keeps every statement that had finished, and drops what was typed meanwhile",
  async (context) => {
    const player = await Player.opens(context);
    await player.types("goal = 7");
    for (const endless of ["craps 1e12", "while true; x = sorted([goal] * 99999); end"]) {
      await player.starts(`craps 1e8\ngoal += 1; print "counted"\n${endless}`);
      await player.log
        .locator(".turn:last-child .line:not(.typed)", { hasText: "counted" })
        .waitFor();
      await player.page.getByRole("progressbar").waitFor();
      assert.ok(await player.button("roll").isDisabled());
      await player.starts("goal = 0");
      await player.sees("Waiting to run: goal = 0");
      assert.match(await player.presses("Stop"), /was not run/);
      assert.match(await player.log.locator(".turn").nth(-2).textContent(), /error: interrupted/);
    }
    assert.equal(await player.types("print goal, count(craps)"), "9 2");
  },
);

inBrowser(
  "the keyboard has completion, history and questions, and loses no text",
  async (context) => {
    const player = await Player.opens(context);
    const { page, box } = player;
    await page.keyboard.type("coup");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await player.settles();
    await player.sees(/How many coupons/);
    await page.keyboard.type("25\n");
    assert.match(await player.answer(), /2 candy bars/);

    await box.fill("a = 1\nb = 2");
    for (const key of ["Escape", "ArrowUp", "3", "ArrowDown", "ArrowUp"])
      await page.keyboard.press(key);
    assert.equal(await box.inputValue(), "a = 1\nb = 23");
    await page.keyboard.press("Escape");
    await player.button("help").focus();
    await page.keyboard.press("Enter");
    assert.doesNotMatch(await player.answer(), /`/);
    await player.log.getByText("emilia 84").click();
    assert.equal(await box.inputValue(), "emilia 84");
  },
);

inBrowser(
  "Android's Enter runs the line, and Safari's that confirms a word does not",
  async (context) => {
    const player = await Player.opens(context);
    await player.box.fill("6 * 7");
    await player.box.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
    assert.equal(await player.box.inputValue(), "6 * 7");
    await player.box.dispatchEvent("keydown", { key: "Unidentified", keyCode: 229 });
    await player.box.evaluate(() => document.execCommand("insertLineBreak"));
    assert.equal(await player.answer(), "42");
  },
);

inBrowser("a recording is stepped through and resumed, and a story is dropped", async (context) => {
  const player = await Player.opens(context);
  await player.opensFile(project("tests/data/version-1/every-command.jsonl"));
  assert.match(await player.presses(/Step through/), /^> /);
  assert.match(await player.presses(/The rest/), /Consistent with the rules/);
  await player.presses(/Go on with it/);
  await player.page.waitForURL(/#work=/);
  const again = await player.downloads();
  assert.equal(text(again), text(project("tests/data/version-1/every-command.jsonl")));

  await player.types("seed 1");
  const story = text(project("scripts/lighthouse.toml")).replace("hut", "<img src=x>");
  const dataTransfer = await player.page.evaluateHandle((content) => {
    const carried = new DataTransfer();
    carried.items.add(new File([content], "my story.toml"));
    return carried;
  }, story);
  await player.log.dispatchEvent("drop", { dataTransfer });
  assert.match(await player.presses("choose 1 Search the <img src=x>"), /storm lamp/);
  assert.equal(await player.page.locator("img[src]").count(), 0);
  assert.match(await player.opensFile(scratch("other.toml", story)), /You are in an adventure/);
});

inBrowser("runaway work gets an error or a short view, and the session lives", async (context) => {
  const player = await Player.opens(context);
  await player.types("goal = 7; roll 9 6");
  await player.types("def f(n); big = 'x' * 16700000; f(n + 1); end");
  assert.match(await player.types("f(1)"), /past the limit|That was too much for the browser/);
  assert.match(await player.types("def f(n); return f(n + 1); end; f(1)"), /limit of 1,000 calls/);
  assert.equal(await player.types(`${"(".repeat(60)}goal${")".repeat(60)}`), "7");
  assert.match(await player.types("[".repeat(5000) + "]".repeat(5000)), /limit of 64 levels/);
  const long = await player.types("for n in 1..100000; print n; end");
  assert.match(long, /^1\n.*\n\.\.\. 98,961 lines not shown \.\.\.\n.*\n100000$/s);
  assert.match(await player.types("quiet while true; roll; end"), /all of it is undone/);
  await player.reloads();
  assert.equal(await player.types("print goal, points, count(roll)"), "7 15 1");
});

inBrowser("the tutorial works as it is written", async (context) => {
  const blocks = [...text(project("docs/tutorial.md")).matchAll(/```fair\n(.*?)\n```/gs)];
  const [lines, game, checks] = blocks.map(([, body]) => body);
  const player = await Player.opens(context);
  for (const line of lines.split("\n")) await player.types(line);
  assert.equal(await player.answer(), "6 [2, 4]");
  assert.equal((await player.runs(game)).match(/rolls a round won \d+/g).length, 3);
  assert.match(await player.types("play(2)"), /Game over/i);
  assert.doesNotMatch(await player.runs(checks), /fail|error/i);
  assert.match(await player.runs(checks.replace("+", "-")), /total\(\[2, 3\]\) == 5.*-1/s);
});

inBrowser("a fault of the browser's engine asks for a reload", async (context) => {
  await context.addInitScript(() => {
    WebAssembly.instantiate = () => Promise.reject(new WebAssembly.RuntimeError("unreachable"));
  });
  const page = await context.newPage();
  await page.goto(PAGE);
  await new Player(page).sees("Reload it");
});
