// Drives target/fairground.html in Chromium, opened as a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const project = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const PAGE = pathToFileURL(project("target/fairground.html")).href;
export const WEEK_3 = project("tests/data/assignment-version-1.toml");
export const PATIENCE = Number(process.env.PATIENCE ?? 120_000);
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const CHROMEBOOK = { viewport: { width: 1366, height: 650 } };
export const IS_EMILIA = `def is_emilia(n):
    pairs = [[a, n // a] for a in range(1, n + 1) if n % a == 0]
    return any(a + b == d - c for a, b in pairs for c, d in pairs)`;

const folder = mkdtempSync(join(tmpdir(), "fairground-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** A path in a folder that lasts for this run, with a file there if there is `content`. */
export function scratch(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

export const text = (path) => readFileSync(path, "utf8");
export const onPath = (name) =>
  execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

export function native(...words) {
  const program = process.env.FAIRGROUND ?? project("target/debug/fairground");
  return execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 26, stdio: "pipe" });
}

/** The address of a students' page. */
export function pageFor(assignment, name = "students.html") {
  native("assign", assignment, "--page", fileURLToPath(PAGE), "-o", scratch(name), "--force");
  return pathToFileURL(scratch(name)).href;
}

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") });
}

/** Gives a `test` with a browser profile of its own, in which no request or uncaught error may occur. */
export async function browserTests() {
  const browser = await launch();
  after(() => browser.close());
  return (name, act, options = {}) =>
    test(name, async () => {
      const [context, faults] = [await browser.newContext(options), []];
      context.setDefaultTimeout(PATIENCE);
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on("request", (request) => {
        const isOwn = /^(blob|data):/.test(request.url()) || request.isNavigationRequest();
        if (!isOwn) faults.push(request.url());
      });
      try {
        await act(context, browser);
      } finally {
        await context.close();
      }
      assert.deepEqual(faults, []);
    });
}

/** A tab, or a frame inside one. */
export class Player {
  static async opens(context, hash = "", address = PAGE) {
    const page = await context.newPage();
    await page.goto(address + hash);
    return new Player(page).settles();
  }

  static async doesHomework(context, address, username) {
    const page = await context.newPage();
    await page.goto(address);
    return new Player(page).signsIn(username);
  }

  constructor(page, frame = page) {
    this.page = page;
    this.frame = frame;
    this.box = frame.getByRole("textbox", { name: "Command" });
    this.code = frame.getByRole("textbox", { name: "My code" });
    this.goals = frame.getByRole("region", { name: "Goals" });
    this.results = frame.getByRole("region", { name: "Results" });
    this.log = frame.getByRole("log");
    this.question = frame.getByRole("textbox", { name: "Answer" });
  }

  button(name) {
    return this.frame.getByRole("button", { name, exact: typeof name === "string" });
  }

  async signsIn(username) {
    await this.frame.getByRole("textbox", { name: "Username" }).fill(username);
    await this.button("Start").click();
    await this.frame.locator("#who").waitFor();
    return this.settles();
  }

  async settles() {
    await this.frame.locator("#entry[data-waiting='0']").waitFor({ state: "attached" });
    return this;
  }

  /** The lines of the latest request, without the one that was typed. */
  async answer() {
    await this.settles();
    return (await this.log.locator(".turn:last-child .line:not(.typed)").allTextContents()).join(
      "\n",
    );
  }

  async starts(line) {
    await this.box.fill(line);
    await this.box.press("Enter");
  }

  async types(line) {
    await this.starts(line);
    return this.answer();
  }

  async presses(name) {
    await this.button(name).first().click();
    return this.answer();
  }

  async answers(line) {
    await this.question.fill(line);
    await this.question.press("Enter");
    return this.answer();
  }

  /** A wide screen shows every pane, and has no tabs for them. */
  async turnsTo(pane) {
    const tab = this.frame.getByRole("tablist", { name: "Panes" }).getByRole("tab", { name: pane });
    if (await tab.isVisible()) await tab.click();
  }

  async edits(file) {
    await this.turnsTo("My code");
    await this.frame.getByRole("tab", { name: file, exact: true }).click();
  }

  async addsFile(name) {
    await this.button("Add a file").click();
    await this.frame.getByRole("textbox", { name: "File name" }).fill(name);
    await this.button("Add it").click();
  }

  files() {
    return this.frame.locator("#files [role=tab]").allTextContents();
  }

  async writes(code) {
    await this.turnsTo("My code");
    await this.code.press("Control+a");
    await this.page.keyboard.insertText(code);
  }

  async runs(code) {
    await this.writes(code);
    return this.presses("Run my code");
  }

  async reloads() {
    await this.page.reload();
    await this.settles();
  }

  /** After a command, whose leaving the screen shows that the erasing is over. */
  async startsAfresh() {
    const typed = this.log.locator(".line.typed").first();
    await typed.waitFor({ state: "attached" });
    await this.button("Start afresh").click();
    await this.button("Erase everything").click();
    await typed.waitFor({ state: "detached" });
  }

  status() {
    return this.frame.locator("#status").textContent();
  }

  sees(wanted) {
    return this.frame.getByText(wanted).filter({ visible: true }).first().waitFor();
  }

  async opensFile(path) {
    await this.frame.locator("#picker").setInputFiles(path);
    return this.answer();
  }

  /** Gives the file's path, which ends with its own name. */
  async downloads(act = "Download recording") {
    const begin = typeof act === "string" ? () => this.button(act).click() : act;
    const [download] = await Promise.all([this.page.waitForEvent("download"), begin()]);
    const path = scratch(`${crypto.randomUUID()}/${download.suggestedFilename()}`);
    await download.saveAs(path);
    return path;
  }

  /** By axe-core in both colour schemes, and by the size of a finger. */
  async isAccessible() {
    await this.page.evaluate(axe.source);
    for (const colorScheme of ["dark", "light"]) {
      await this.page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      const { violations } = await this.page.evaluate(() => window.axe.run());
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ target }) => `${id} ${target}`),
      );
      assert.deepEqual(found, [], colorScheme);
    }
    const misfits = await this.page.evaluate(() => [
      ...[...document.querySelectorAll("button")]
        .filter(({ offsetHeight }) => offsetHeight > 0 && offsetHeight < 44)
        .map(({ textContent }) => textContent),
      ...(document.documentElement.scrollWidth > document.documentElement.clientWidth
        ? ["the page is too wide"]
        : []),
    ]);
    assert.deepEqual(misfits, []);
  }
}
