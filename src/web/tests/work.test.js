// Work is never lost.

import assert from "node:assert/strict";
import { browserTests, native, PAGE, Player, project, scratch, text } from "./support.js";

const inBrowser = await browserTests();

async function listed(player) {
  await player.button("My work").click();
  await player.page.locator("#works[open]").waitFor();
  const titles = await player.page.locator("#work-list h3").allTextContents();
  await player.button("Close").click();
  return titles;
}

/** Puts records and parts straight into a database, as an earlier page left them. */
function stores(page, name, filling) {
  return page.evaluate(
    async ([database, contents]) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", resolve));
      const { target } = await done(indexedDB.open(database));
      for (const [store, value, key] of contents) {
        await done(
          target.result.transaction(store, "readwrite").objectStore(store).put(value, key),
        );
      }
    },
    [name, filling],
  );
}

inBrowser("a closed tab's game, names, code and unfinished block come back", async (context) => {
  const first = await Player.opens(context);
  await first.writes("# mine");
  await first.types("goal = 2 ** 60 + 1; roll 9 6\ndef twice(n)\n  return 2 * n\nend");
  await first.types("for n in 1..2");
  await first.page.close();
  const player = await Player.opens(context);
  assert.match(await player.log.textContent(), /\[9\]\[6\] Add the sum/);
  assert.deepEqual(
    [await player.box.inputValue(), await player.code.textContent()],
    ["for n in 1..2", "# mine"],
  );
  assert.equal(await player.types("twice(goal) + points"), String(2n ** 61n + 17n));
});

inBrowser("a link keeps its work through seed, opened files and rules", async (context) => {
  const player = await Player.opens(context, "#seed=mine");
  await player.types("roll 9 6; seed 42; roll 2 3");
  await player.opensFile(project("tests/data/version-1/house-rules.jsonl"));
  await player.presses(/Go on with it/);
  await player.page.waitForURL(/#work=/);
  await player.opensFile(project("scripts/house-rules.toml"));
  await player.sees("you have 3 rounds");
  for (let visit = 0; visit < 3; visit += 1) await (await Player.opens(context)).page.close();
  assert.equal((await listed(player)).length, 3);
  await player.page.goto(`${PAGE}#seed=mine`);
  await player.sees("points 5");
  assert.equal(await player.types("count(roll)"), "2");
});

inBrowser("a tab that hears nothing still catches up, and never writes on top", async (context) => {
  await context.addInitScript(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  const [one, other] = [
    await Player.opens(context, "#seed=s"),
    await Player.opens(context, "#seed=s"),
  ];
  await one.types("roll 9 6; x = 1");
  assert.equal(await other.types("print points, x"), "15 1");

  await one.types("roll 2 2; input(); roll 3 3");
  await other.types("bank");
  await one.answers("");
  await one.sees("as a copy");
  assert.equal(await one.status(), "round 2/5 | points 0 | account 19");
  assert.equal((await listed(one)).length, 2);
});

inBrowser(
  "through random tabs, reloads, closes and links, every command and edit can be downloaded",
  async (context) => {
    let state = 2026;
    const below = (bound) => {
      state = (state * 48271) % 2147483647;
      return state % bound;
    };
    const links = ["", "#seed=a", "#seed=b"];
    const [tabs, shown] = [[], new Map(links.map((link) => [link, []]))];
    const written = new Map(links.map((link) => [link, {}]));
    for (let step = 1; step <= 90; step += 1) {
      const [tab, link, deed] = [tabs[below(tabs.length || 1)], links[below(3)], below(12)];
      if (!tab || (deed === 0 && tabs.length < 4))
        tabs.push({ link, player: await Player.opens(context, link) });
      else if (deed === 1) await tab.player.reloads();
      else if (deed === 2) await tabs.splice(tabs.indexOf(tab), 1)[0].player.page.close();
      else if (deed === 3) {
        await tab.player.page.evaluate(
          (hash) =>
            new Promise((resolve) => {
              if (location.hash === hash) resolve();
              addEventListener("hashchange", resolve);
              location.hash = hash;
            }),
          link,
        );
        tab.link = link;
        await tab.player.settles();
      } else if (deed > 8) {
        const files = written.get(tab.link);
        const name = ["my-code.fair", "one.py", "two.py"][below(3)];
        // Any request brings the tab up to date, however late the news of the others comes.
        await tab.player.types("");
        if (name in files || name === "my-code.fair") await tab.player.edits(name);
        else await tab.player.addsFile(name);
        files[name] = `x = (${step}`;
        await tab.player.writes(files[name]);
        await tab.player.types("");
      } else {
        const command = deed === 4 ? `seed "${step}"` : `coupons ${step}`;
        await tab.player.types(command);
        shown.get(tab.link).push(command);
      }
    }
    for (const [link, commands] of shown) {
      const file = await (await Player.opens(context, link)).downloads();
      const lines = text(file).trim().split("\n").slice(1).map(JSON.parse);
      const [files, play] = [{}, []];
      for (const { kind, name, input } of lines) {
        if (kind === "file") files[name] = input;
        else play.push(input);
      }
      assert.deepEqual([play, files], [commands, written.get(link)]);
      assert.match(native("replay", file), /^Consistent/m);
    }
  },
);

inBrowser(
  "starting afresh leaves nothing for the next person, not even the seed",
  async (context) => {
    const player = await Player.opens(context, "#seed=ada");
    await player.types("roll 9 6");
    await player.writes("secret");
    const other = await Player.opens(context);
    await other.button("Start afresh").click();
    await other.button("Erase everything").click();
    await player.sees("points 0");
    await player.settles();
    await player.box.press("ArrowUp");
    assert.equal(await player.box.inputValue(), "");
    assert.doesNotMatch(await player.page.locator("main").innerText(), /ada|secret/);
    assert.deepEqual(await listed(other), []);
  },
);

inBrowser("new work takes the link, and the old stays under another title", async (context) => {
  const player = await Player.opens(context, "#seed=s");
  await player.writes("print((");
  await player.button("My work").click();
  assert.match(text(await player.downloads("Download")), /print\(\(/);
  await player.button("My work").click();
  await player.button("Start new work").click();
  await player.sees("Write your code here");
  await player.types("roll 9 6");
  await player.reloads();
  assert.equal(await player.types("points"), "15");
  assert.deepEqual(await listed(player), [
    "Seed s (open now)",
    "Seed s (before you started new work)",
  ]);
});

inBrowser("a full browser says so, still plays, and saves again once it can", async (context) => {
  await context.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (window.isFull || value.length > 100_000)
        throw new DOMException("full", "QuotaExceededError");
      return put.call(this, value, key);
    };
  });
  const player = await Player.opens(context);
  await player.types("roll 9 6; big = 'x' * 200000");
  await player.sees("no room for your variables");
  await player.page.evaluate("isFull = true");
  await player.types("big = 1; roll 2 3");
  await player.sees("cannot save");
  assert.match(native("replay", await player.downloads()), /the seed: 2 commands/);
  await player.page.evaluate("isFull = false");
  await player.types("bank");
  assert.equal(await player.page.getByRole("alert").count(), 0);
  await player.reloads();
  assert.equal(await player.types("print account, big"), "20 1");
});

inBrowser("a game that version 1 of the page stored comes back", async (context) => {
  const game = JSON.parse(text(project("tests/data/page-version-1.json")));
  const stale = {
    ...game,
    id: "2",
    played: game.played + 1,
    recording: game.recording.replace(/[^\n]*\n$/, ""),
  };
  const unlinked = { ...game, id: "3", link: null, history: ["def f(n):\n    return n"] };
  const { page } = await Player.opens(context);
  await stores(
    page,
    "fairground",
    [game, stale, unlinked].map((each) => ["games", each]),
  );
  const player = await Player.opens(context, "#seed=stored");
  assert.equal(await player.status(), "round 2/5 | points 5 | account 15");
  assert.match(await player.log.textContent(), /Banked round 1/);
  assert.equal((await listed(player)).length, 2);
  assert.match(await (await Player.opens(context)).code.textContent(), /def f\(n\):/);
});

for (const version of [2, 3, 4]) {
  inBrowser(`work that version ${version} of the page stored comes back`, async (context) => {
    const { page } = await Player.opens(context);
    await stores(
      page,
      "fairground-work",
      JSON.parse(text(project(`tests/data/page-version-${version}.json`))),
    );
    const player = await Player.opens(context, "#seed=stored");
    assert.equal(await player.code.textContent(), "def twice(n): return 2 * n");
    await player.types("xs.append(3)");
    await player.reloads();
    assert.equal(await player.types("print twice(points), xs"), "10 [1, 2.0, 'é', 3]");
    assert.equal((await listed(player)).length, 1);
  });
}

inBrowser("a file that is none of Fairground's is refused", async (context) => {
  const player = await Player.opens(context);
  assert.match(await player.opensFile(scratch("a.svg", "<svg/>")), /no file of Fairground's/);
});
