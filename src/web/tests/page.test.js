import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, native, PAGE, Player, project } from "./support.js";

const browser = await launch();
after(() => browser.close());

/** Each test has a browser profile of its own, and may cause no request and no uncaught error. */
function inBrowser(name, act, options = {}) {
  test(name, async () => {
    const [context, faults] = [await browser.newContext(options), []];
    context.setDefaultTimeout(120_000);
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      if (!request.url().startsWith("blob:") && request.url() !== PAGE) faults.push(request.url());
    });
    try {
      await act(context);
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  });
}

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

inBrowser(
  "a whole game on a phone, by its buttons, is the game of the native program",
  async (context) => {
    const player = await Player.opens(context, "#seed=Week3-Ada");
    const round = ["roll", "roll", "roll", "bank"];
    for (const name of Array(5).fill(round).flat()) await player.presses(name);
    assert.match(await player.presses(/^buy 1 Sticker/), /^Bought 1 x Sticker/);
    const file = await player.downloads(() => player.presses("Download recording"));

    const replayed = native("replay", "--json", file).trim().split("\n");
    assert.equal(JSON.parse(replayed.pop()).status, "consistent");
    const game = `repeat 5; ${round.join("; ")}; end; buy 1`;
    assert.equal(`${replayed.join("\n")}\n`, native("--json", "--seed", "week3-ada", "-e", game));
    const widths = await player.log.evaluate((log) => [log.scrollWidth, document.body.scrollWidth]);
    assert.ok(Math.max(...widths) <= 360);
  },
  PHONE,
);

inBrowser(
  "a reload brings back the game, the names, the log and an open block",
  async (context) => {
    const player = await Player.opens(context);
    await player.types("goal = 7; roll 9 6\ndef twice(n)\n  return 2 * n\nend");
    await player.types("for n in 1..2");
    await player.reloads();
    assert.match(await player.log.textContent(), /\[9\]\[6\] Add the sum/);
    await player.types("print twice(goal) + points + n");
    assert.equal(await player.presses("end"), "30\n31");
  },
);

inBrowser("Stop keeps the session, and what the line had done", async (context) => {
  const player = await Player.opens(context);
  await player.types("goal = 7");
  for (const endless of ["craps 1e12", "while true; x = sorted([goal] * 99999); end"]) {
    await player.starts(`goal += 1; ${endless}`);
    await player.page.getByRole("progressbar").waitFor();
    assert.match(await player.presses("Stop"), /^error: interrupted/);
  }
  assert.equal(await player.types("goal"), "9");
});

inBrowser("two tabs keep their own games, also on one link", async (context) => {
  const first = await Player.opens(context, "#seed=shared");
  await first.types("roll 9 6");
  const second = await Player.opens(context, "#seed=shared");
  await second.types("bank");
  const third = await Player.opens(context);
  await first.types("roll 2 3");
  const players = [second, first, third];
  for (const player of players) await player.reloads();
  assert.deepEqual(await Promise.all(players.map((player) => player.status())), [
    "round 2/5 | points 0 | account 15",
    "round 1/5 | points 20 | account 0",
    "round 1/5 | points 0 | account 0",
  ]);
  await third.presses("resume");
  assert.equal(await third.types("account"), "15");
});

inBrowser("opening the page many times drops no game", async (context) => {
  await (await Player.opens(context, "#seed=first")).types("roll 9 6");
  for (let visit = 0; visit < 21; visit += 1) await (await Player.opens(context)).page.close();
  assert.equal(await (await Player.opens(context, "#seed=first")).types("points"), "15");
});

inBrowser("starting afresh leaves nothing for the next person", async (context) => {
  const player = await Player.opens(context, "#seed=ada");
  await player.types("roll 9 6");
  const other = await Player.opens(context);
  await other.button("Start afresh").click();
  const reloads = [player, other].map(({ page }) => page.waitForEvent("load"));
  await other.button("Erase everything").click();
  await Promise.all(reloads);
  for (const each of [player, other]) assert.match(await each.answer(), /^Welcome[^\n]*\n[^\n]*$/);
  await player.box.press("ArrowUp");
  assert.equal(await player.box.inputValue(), "");
  assert.match(await other.types("resume"), /^error: there is no earlier game/);
});

inBrowser("a browser that cannot save says so, and still plays", async (context) => {
  await context.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  const player = await Player.opens(context);
  assert.match(await player.page.getByRole("alert").textContent(), /cannot save/);
  await player.types("roll 9 6");
  const file = await player.downloads(() => player.types("record mine.jsonl"));
  assert.match(native("replay", file), /Consistent with the rules and the seed: 1 command/);
});

inBrowser("a game that version 1 of the page stored comes back", async (context) => {
  const stored = JSON.parse(readFileSync(project("tests/data/page-version-1.json"), "utf8"));
  const { page } = await Player.opens(context);
  await page.evaluate(async (game) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", resolve));
    const { target } = await done(indexedDB.open("fairground"));
    await done(target.result.transaction("games", "readwrite").objectStore("games").put(game));
  }, stored);
  const player = await Player.opens(context, "#seed=stored");
  assert.equal(await player.status(), "round 2/5 | points 5 | account 15");
  assert.match(await player.log.textContent(), /Banked round 1.*variables are not kept/);
});

inBrowser("the keyboard has completion, history and questions", async (context) => {
  const { page, box } = await Player.opens(context);
  const player = new Player(page);
  await page.keyboard.type("coup");
  await page.keyboard.press("Tab");
  await page.locator("#paint", { hasText: /^coupons [A-Z]/ }).waitFor();
  await page.keyboard.press("Enter");
  await player.settles();
  assert.match(await player.status(), /coupons/);
  assert.match(await player.types("25"), /2 candy bars/);
  await player.types("repeat 2\n  print 4\nend");
  await page.keyboard.press("ArrowUp");
  assert.equal(await box.inputValue(), "repeat 2\n  print 4\nend");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  assert.match(await player.answer(), /The Multiplier dice game/);
});

inBrowser("a recording is stepped through and resumed, and a story is dropped", async (context) => {
  const player = await Player.opens(context);
  const choosing = player.page.waitForEvent("filechooser");
  await player.button("Open").click();
  await (await choosing).setFiles(project("tests/data/version-1/every-command.jsonl"));
  assert.match(await player.presses(/Step through/), /^> /);
  assert.match(await player.presses(/The rest/), /Consistent with the rules/);
  assert.match(await player.types("resume every-command.jsonl"), /^Your game is back/);

  const dataTransfer = await player.page.evaluateHandle(
    (text) => {
      const carried = new DataTransfer();
      carried.items.add(new File([text], "my story.toml"));
      return carried;
    },
    readFileSync(project("scripts/lighthouse.toml"), "utf8").replace("hut", "<img src=x>"),
  );
  await player.log.dispatchEvent("drop", { dataTransfer });
  assert.match(await player.presses("choose 1 Search the <img src=x>"), /storm lamp/);
  assert.equal(await player.page.locator("img").count(), 0);
});

inBrowser("runaway work gets an error or a short view, and the session lives", async (context) => {
  const player = await Player.opens(context);
  await player.types("goal = 7");
  assert.match(await player.types("def f(n); return f(n + 1); end; f(1)"), /limit of 1,000 calls/);
  assert.equal(await player.types(`${"(".repeat(60)}goal${")".repeat(60)}`), "7");
  assert.match(await player.types("[".repeat(5000) + "]".repeat(5000)), /limit of 64 levels/);
  const long = await player.types("for n in 1..100000; print n; end");
  assert.match(long, /^1\n.*\n\.\.\. 98,961 lines not shown \.\.\.\n.*\n100000$/s);
  assert.equal(await player.types("goal"), "7");
});

inBrowser("a block is indented, and a question outlasts a reload", async (context) => {
  const player = await Player.opens(context);
  await player.types("def twice():");
  assert.equal(await player.page.locator("#command").inputValue(), "    ");
  await player.types("    return 2 * int(input('How many? '))");
  await player.presses("Finish the block");
  await player.types("twice()");
  await player.reloads();
  assert.equal(await player.status(), "How many?");
  assert.equal(await player.types("21"), "42");
});

inBrowser("a line that runs out of memory is undone", async (context) => {
  const player = await Player.opens(context);
  await player.types("goal = 7; def f(n); big = 'x' * 16700000; f(n + 1); end");
  const greedy = "goal = 8; repeat 16; print 'x' * 16700000; end; f(1)";
  assert.match(await player.types(greedy), /^That was too much for the browser/);
  assert.equal(await player.types("goal"), "7");
});

inBrowser("on a link, resume does not swap in a game on another seed", async (context) => {
  await (await Player.opens(context)).types("roll 2 3");
  await (await Player.opens(context, "#seed=mine")).types("roll 9 6");
  const player = await Player.opens(context, "#seed=mine");
  await player.types("resume");
  assert.equal(await player.types("print seed, points"), "mine 15");
});
