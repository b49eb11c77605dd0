// The module that the page carries must give the facts of the native program, byte for byte.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { native, project } from "./support.js";

const glue = readFileSync(project("target/page/fairground.js"), "base64");
const { facts, initSync } = await import(`data:text/javascript;base64,${glue}`);
initSync({ module: readFileSync(project("target/page/fairground_bg.wasm")) });

const read = (path) => readFileSync(project(path), "utf8");
const recorded = project("tests/data/version-1/every-command.jsonl");
const beforeItsOwnStory = (script) => script.split("\nadventure story.toml")[0];
const scripts = {
  "the pinned seeds": read("tests/data/version-1/pinned-seeds.fair"),
  "every recorded command": beforeItsOwnStory(native("replay", recorded, "--as-script")),
  "numbers past 32 bits": `print [1, 2][0:4294967297], "ab"[::4294967297], "" * 2 ** 32
    simulate 9 bank when points * 2 ** 33 > 2 ** 38; emilia 897612484786617600; odds 40d6`,
};
for (const folder of ["scripts/acceptance", "scripts/acceptance/language", "scripts/homework"]) {
  for (const name of readdirSync(project(folder)).filter((name) => name.endsWith(".fair"))) {
    const script = read(`${folder}/${name}`);
    if (!/^[^#\n]*\b(source|record)\b/m.test(script)) scripts[`${folder}/${name}`] = script;
  }
}

for (const [name, script] of Object.entries(scripts)) {
  test(`${name}: the same facts in both builds`, () => {
    assert.equal(facts("0", script), native("--json", "--seed", "0", "-e", script));
  });
}
