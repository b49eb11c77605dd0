// Prints the median seconds of one program in the page's module, and then in Pyodide.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const RUNS = 3;
const [page, tools, path] = process.argv.slice(2);
const program = readFileSync(path, "utf8");

const glue = readFileSync(`${page}/fairground.js`, "base64");
const { facts, initSync } = await import(`data:text/javascript;base64,${glue}`);
initSync({ module: readFileSync(`${page}/fairground_bg.wasm`) });

const { loadPyodide } = await import(pathToFileURL(`${tools}/node_modules/pyodide/pyodide.mjs`));
const printed = { ours: "", theirs: "" };
const pyodide = await loadPyodide({ stdout: (line) => (printed.theirs = line) });

function seconds(run) {
  const began = performance.now();
  run();
  return (performance.now() - began) / 1000;
}

const [ours, theirs] = [[], []];
for (let run = 0; run < RUNS; run++) {
  ours.push(seconds(() => (printed.ours = JSON.parse(facts("0", program)).values.join(" "))));
  theirs.push(seconds(() => pyodide.runPython(program)));
}
assert.equal(printed.ours, printed.theirs);
const median = (times) => times.sort((a, b) => a - b)[RUNS >> 1];
console.log(`${median(ours)} ${median(theirs)}`);
