// Drives target/fairground.html in Chromium, opened as a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const project = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const PAGE = new URL("../../../target/fairground.html", import.meta.url).href;

export function native(...words) {
  const program = process.env.FAIRGROUND ?? project("target/debug/fairground");
  return execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 26 });
}

export function launch() {
  const onPath = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath().trim() });
}

export class Player {
  static async opens(context, hash = "") {
    const page = await context.newPage();
    await page.goto(PAGE + hash);
    return new Player(page).settles();
  }

  constructor(page) {
    this.page = page;
    this.box = page.getByRole("textbox", { name: "Command" });
    this.log = page.getByRole("log");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async settles() {
    await this.page.locator("#entry[data-waiting='0']").waitFor();
    return this;
  }

  /** The lines of the latest request, without the one that was typed. */
  async answer() {
    await this.settles();
    return (await this.log.locator(".turn:last-child .line:not(.typed)").allTextContents()).join(
      "\n",
    );
  }

  async starts(text) {
    await this.box.fill(text);
    await this.box.press("Enter");
  }

  async types(text) {
    await this.starts(text);
    return this.answer();
  }

  async presses(name) {
    await this.button(name).first().click();
    return this.answer();
  }

  async reloads() {
    await this.page.reload();
    await this.settles();
  }

  status() {
    return this.page.getByRole("status").textContent();
  }

  async downloads(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    assert.match(download.suggestedFilename(), /\.jsonl$/);
    return download.path();
  }
}
