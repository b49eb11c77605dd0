// A homework in WebKit, where a local file's workers may neither start workers nor read files.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { dirname } from "node:path";
import { test } from "node:test";
import { serve } from "./course-site.js";
import { IS_EMILIA, native, PAGE, pageFor, scratch, WEEK_3 } from "./support.js";
import { zip } from "./teacher.js";
import { ENTER, inWebKit } from "./webkit.js";

const students = pageFor(WEEK_3);
const asLink = async (address) => new URL("/page", (await serve(address))({})).href;

/** The recording, by way of its text, since WebDriver cannot say where a download goes. */
async function handsIn(tab, name) {
  await tab.presses("#download");
  await tab.presses("#copy-instead");
  await tab.finds("#copying[open]");
  return scratch(name, await tab.evaluate(() => document.getElementById("copied").value));
}

for (const [place, reach] of [
  ["file", (address) => address],
  ["link", asLink],
]) {
  test(`from a ${place}, a homework is done across Stop and a reload, and then marked`, () =>
    inWebKit(async (tab) => {
      await tab.opens(await reach(students));
      await tab.sees("Username");
      await tab.fills("#username", "ana");
      await tab.presses("#begin");
      await tab.sees("0 of 3 goals met");
      await tab.types("repeat 5; roll; bank; end; kept = 41; craps 1e12");
      await tab.finds("#progress");
      await tab.presses("#stop");
      await tab.sees("error: interrupted");
      await tab.types("decode xxx*bb");
      await tab.sees("2 of 3 goals met");
      await tab.reloads();
      await tab.types("print f'={kept + 1}='");
      await tab.sees("=42=");
      const program = `${IS_EMILIA}\nprint("It is", is_emilia(int(input("Which? "))))`;
      await tab.fills("#picker", scratch("main.py", program));
      await tab.sees("3 of 3 goals met");
      await tab.presses("#run-code");
      await tab.fills("#answer", `84${ENTER}`);
      await tab.sees("It is True");
      const file = await handsIn(tab, `${place}/ana.jsonl`);
      const { score } = JSON.parse(native("grade", file, "--assignment", WEEK_3, "--json"));
      assert.equal(score, 10);

      await tab.presses("#copying .closes");
      await tab.presses("#afresh");
      await tab.presses("#yes");
      await tab.sees("check the spelling");
      await tab.fills("#username", "ana");
      await tab.presses("#begin");
      await tab.sees("0 of 3 goals met");
      await tab.fills("#picker", file);
      await tab.sees("3 of 3 goals met");

      // The picture makes the zip longer than one of the worker's blocks.
      scratch(`${place}/ana.png`, randomBytes(200_000));
      await tab.opens(`${await reach(PAGE)}#teacher`);
      await tab.sees("An algorithm sheet");
      await tab.presses("#jobs [value=mark]");
      await tab.fills("#class-files", `${zip(scratch(`${place}.zip`), dirname(file))}\n${WEEK_3}`);
      await tab.sees(`${score}/10`);
    }));
}
