// For the benchmark. Each line has a name, a median time, its baseline, and the most that it may take.
// The arguments are an assignment with function goals, a folder of recordings for it, and one of
// programs for the culminating assignment.

import { randomBytes } from "node:crypto";
import { cpSync } from "node:fs";
import { launch, native, PAGE, Player, pageFor, scratch } from "./support.js";
import { CULMINATING, Teacher, zip } from "./teacher.js";

const [assignment, recordings, programs] = process.argv.slice(2);
const browser = await launch();

async function seconds(act) {
  const began = performance.now();
  await act();
  return (performance.now() - began) / 1000;
}

async function median(runs, measure) {
  const times = [];
  while (times.length < runs) {
    const context = await browser.newContext();
    times.push(await measure(context));
    await context.close();
  }
  return times.sort((one, other) => one - other)[runs >> 1];
}

async function ready(context, address, selector) {
  const page = await context.newPage();
  return seconds(async () => {
    await page.goto(address, { waitUntil: "commit" });
    await page.waitForFunction((wanted) => document.querySelector(wanted), selector);
  });
}

/** From Enter until the answer is saved and shown, inside the page. */
function perCommand({ page }, times) {
  return page.evaluate(async (count) => {
    const [box, entry, began] = [
      document.querySelector("#command"),
      document.querySelector("#entry"),
      performance.now(),
    ];
    for (let done = 0; done < count; done += 1) {
      box.value = "roll 2d6";
      document.querySelector("#run").click();
      await new Promise((resolve) => {
        const watcher = new MutationObserver(
          () => entry.dataset.waiting === "0" && resolve(watcher.disconnect()),
        );
        watcher.observe(entry, { attributes: true });
      });
    }
    return (performance.now() - began) / 1000 / count;
  }, times);
}

const report = (...cells) => console.log(cells.join("\t"));
const empty = await median(9, (context) => ready(context, "data:text/html,<textarea>", "textarea"));
report(
  "the page greets / an empty page",
  await median(9, (context) => ready(context, PAGE, ".turn")),
  empty,
  1,
);
const address = pageFor(assignment);
const homeworkIsBack = async (context) => {
  await (await Player.doesHomework(context, address, "a")).types(
    "repeat 5; roll until rolls > 9; bank; end",
  );
  return ready(context, address, ".turn");
};
report("a homework is back / an empty page", await median(9, homeworkIsBack), empty, 1);

const commandAfter = (prepare) =>
  median(3, async (context) => {
    const player = await Player.opens(context);
    await perCommand(player, 200);
    await prepare(player);
    return perCommand(player, 100);
  });
const fresh = await commandAfter(async () => {});
const heavy = (player) => player.types("emilia count 1..1e14; kept = [0] * 1000000");
report("a command after heavy work / before", await commandAfter(heavy), fresh, 2 * fresh);
report(
  "a command after 2,000 others / before",
  await commandAfter((player) => perCommand(player, 2000)),
  fresh,
  2 * fresh,
);

async function marking(name, download, most) {
  const inThePage = async (context) => {
    const teacher = await Teacher.arrives(context);
    return seconds(async () => {
      await teacher.adds([assignment, download]);
      await teacher.sees("150 marked");
    });
  };
  const program = await seconds(() =>
    native("grade", download, "--assignment", assignment, "--threads", "1"),
  );
  report(`${name} / the program`, await median(3, inThePage), program, most);
}
await marking("150 marked in Chromium", zip(scratch("class.zip"), recordings), 5);
for (let at = 0; at < 150; at += 1) {
  const picture = Buffer.concat([Buffer.from("\x89PNG\r\n", "latin1"), randomBytes(2_000_000)]);
  scratch(`pictures/s${at}/screenshot.png`, picture);
  cpSync(`${recordings}/game(${at}).jsonl`, scratch(`pictures/s${at}/game.jsonl`));
}
await marking("the same in a 300 MB zip", zip(scratch("pictures.zip"), scratch("pictures")), 5);

const [context, download] = [await browser.newContext(), zip(scratch("programs.zip"), programs)];
const teacher = await Teacher.arrives(context);
const whole = await seconds(() => teacher.adds([CULMINATING, download]));
const program = await seconds(() =>
  native("grade", download, "--assignment", CULMINATING, "--threads", "1"),
);
report("150 with three programs / the program", whole, program, 60);
await teacher.presses(/Mark by hand/);
await teacher.keys("1");
report("one score is given / marking all", await seconds(() => teacher.keys("Enter")), whole, 1);
await browser.close();
