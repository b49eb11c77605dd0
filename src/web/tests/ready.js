// For the benchmark: the median seconds until the page greets, until it has a saved game back,
// and until an empty page has loaded, each in a new tab.

import { launch, PAGE, Player } from "./support.js";

const browser = await launch();

async function seconds(context, address, selector) {
  const page = await context.newPage();
  const began = performance.now();
  await page.goto(address, { waitUntil: "commit" });
  await page.waitForFunction((wanted) => document.querySelector(wanted), selector);
  return (performance.now() - began) / 1000;
}

const runs = [];
for (let run = 0; run < 9; run += 1) {
  const context = await browser.newContext();
  const empty = await seconds(context, "data:text/html,<textarea>", "textarea");
  const fresh = await seconds(context, PAGE, ".ticket");
  await (await Player.opens(context, "#seed=1")).types("repeat 5; roll until rolls > 9; bank; end");
  runs.push([fresh, await seconds(context, `${PAGE}#seed=1`, ".ticket"), empty]);
  await context.close();
}
const median = (column) => runs.map((run) => run[column]).sort((one, other) => one - other)[4];
console.log(median(0), median(1), median(2));
await browser.close();
