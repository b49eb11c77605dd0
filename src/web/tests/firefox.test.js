// The same homework in Firefox, which Playwright cannot drive as a system installs it.

import assert from "node:assert/strict";
import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { serve } from "./course-site.js";
import {
  IS_EMILIA,
  native,
  onPath,
  PAGE,
  PATIENCE,
  pageFor,
  scratch,
  text,
  WEEK_3,
} from "./support.js";

const downloads = dirname(scratch("downloads/any"));
const launch = (preferences) =>
  puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr || command -v firefox"),
    defaultViewport: { width: 1366, height: 650 },
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      ...preferences,
    },
    timeout: 120_000,
  });
const browser = await launch();
after(() => browser.close());
const address = pageFor(WEEK_3);

async function opens(url, within = browser) {
  const page = await within.newPage();
  page.setDefaultTimeout(PATIENCE);
  await page.goto(url);
  return page;
}

const sees = (page, wanted) =>
  page.waitForFunction(
    (words) => document.body?.innerText.includes(words),
    { polling: 50 },
    wanted,
  );
const press = (page, id) => page.locator(`#${id}`).click();

async function types(page, line) {
  await page.waitForSelector("#entry[data-waiting='0']");
  await page.type("#command", `${line}\n`);
}

async function downloaded(name) {
  const path = `${downloads}/${name}`;
  for (let waits = 0; waits < 600 && !(existsSync(path) && statSync(path).size > 0); waits += 1)
    await pause(100);
  return path;
}

test("a homework is done across Stop and two tabs, and then marked on the page", async () => {
  const first = await opens(address);
  await first.locator("#username").fill("ana");
  await press(first, "begin");
  await sees(first, "0 of 3 goals met");
  await types(first, "repeat 5; roll; bank; end; craps 1e12");
  await first.waitForSelector("#progress");
  await press(first, "stop");
  await sees(first, "error: interrupted");

  const second = await opens(address);
  await types(second, "decode xxx*bb");
  await sees(second, "2 of 3 goals met");
  await first.bringToFront();
  await sees(first, "2 of 3 goals met");
  await press(first, "goal-list li:last-child button");
  await first.keyboard.type(
    IS_EMILIA.split("\n")
      .slice(1)
      .map((line) => line.trim())
      .join("\n"),
  );
  await press(first, "run-code");
  await sees(first, "3 of 3 goals met");
  await first.reload();
  await types(first, "print f'={is_emilia(6)}='");
  await sees(first, "=True=");
  await press(first, "download");
  const file = await downloaded("week-3-ana.jsonl");
  native("grade", file, "--assignment", WEEK_3, "--csv", scratch("marks.csv"));
  assert.match(text(scratch("marks.csv")), /"consistent",10,10/);

  const teacher = await opens(`${PAGE}#teacher`);
  await press(teacher, "jobs [value=mark]");
  await (await teacher.$("#class-files")).uploadFile(file, WEEK_3);
  await sees(teacher, "10/10");
  await press(teacher, "export-marks");
  assert.equal(text(await downloaded("week-3-marks.csv")), text(scratch("marks.csv")));
});

test("with cookies blocked, a homework is done, and the page says that it is not kept", async (t) => {
  const strict = await launch({ "network.cookie.cookieBehavior": 2 });
  t.after(() => strict.close());
  const site = await serve(address);
  for (const [username, url] of [
    ["ben", address],
    ["cy", new URL("/page", site({})).href],
  ]) {
    const page = await opens(url, strict);
    await page.locator("#username").fill(username);
    await press(page, "begin");
    await sees(page, "cannot save your work");
    await types(page, "decode xxx*bb");
    await sees(page, "1 of 3 goals met");
    await press(page, "download");
    const file = await downloaded(`week-3-${username}.jsonl`);
    assert.equal(JSON.parse(native("grade", file, "--assignment", WEEK_3, "--json")).score, 1);

    await page.reload();
    await page.locator("#username").fill(username);
    await press(page, "begin");
    await sees(page, "0 of 3 goals met");
    await (await page.$("#picker")).uploadFile(file);
    await sees(page, "1 of 3 goals met");
    await sees(page, "cannot save your work");
  }
});

test("a course site's frames say what they block", async () => {
  const site = await serve(address);
  for (const [settings, said] of [
    [{ sandbox: "allow-same-origin" }, "scripts are blocked"],
    [
      { policy: "script-src 'unsafe-inline' 'unsafe-eval'" },
      "does not let the page start the worker",
    ],
  ]) {
    const inside = (words) =>
      document.querySelector("iframe").contentDocument.body?.innerText.includes(words);
    await (await opens(site(settings))).waitForFunction(inside, { polling: 50 }, said);
  }
});
