// Drives WebKitGTK, which has Safari's engine, by WebDriver on a screen of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { dirname } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { PATIENCE, scratch } from "./support.js";

export const ENTER = "\uE007";

/** Tries until `attempt` gives something, and gives that. */
async function until(wanted, attempt) {
  let cause;
  for (const end = Date.now() + PATIENCE; Date.now() < end; await pause(50)) {
    try {
      const found = await attempt();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
  }
  // The test runner prints no `cause`.
  throw new Error(`Waited in vain for ${wanted}. ${cause ?? ""}`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function call(method, url, content) {
  const signal = AbortSignal.timeout(PATIENCE);
  const response = await fetch(url, { method, body: JSON.stringify(content), signal });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** Gives `act` a window of a new browser, and ends the browser afterwards. */
export async function inWebKit(act) {
  const [port, home] = [await freePort(), dirname(scratch(`${crypto.randomUUID()}/any`))];
  const folders = { XDG_CACHE_HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  const screen = ["--auto-servernum", "--server-args=-screen 0 1366x768x24"];
  const driver = spawn("xvfb-run", [...screen, "WebKitWebDriver", `--port=${port}`], {
    env: { ...process.env, ...folders, TMPDIR: home, GDK_BACKEND: "x11" },
    stdio: "ignore",
    // The screen, the driver and the browser make one group of processes, which ends as one.
    detached: true,
  });
  await once(driver, "spawn");
  const ended = once(driver, "exit");
  try {
    const root = `http://127.0.0.1:${port}`;
    await until("WebKitWebDriver to start", () => call("GET", `${root}/status`));
    const { sessionId } = await call("POST", `${root}/session`, { capabilities: {} });
    const tab = new Tab(`${root}/session/${sessionId}`);
    await tab.post("window/rect", { width: 1366, height: 768 });
    await act(tab);
  } finally {
    if (driver.exitCode === null) process.kill(-driver.pid);
    await ended;
  }
}

class Tab {
  constructor(session) {
    this.session = session;
  }

  post(command, content = {}) {
    return call("POST", `${this.session}/${command}`, content);
  }

  opens(url) {
    return this.post("url", { url });
  }

  reloads() {
    return this.post("refresh");
  }

  evaluate(act, ...args) {
    return this.post("execute/sync", { script: `return (${act})(...arguments)`, args });
  }

  async sees(words) {
    await until(`"${words}"`, async () => {
      const [address, shown] = await this.evaluate(() => [location.href, document.body.innerText]);
      if (!shown.includes(words)) throw new Error(`${address} says: ${shown}`);
      return true;
    });
  }

  async finds(selector) {
    const query = { using: "css selector", value: selector };
    const found = await until(selector, () => this.post("element", query));
    return `element/${Object.values(found)[0]}`;
  }

  async presses(selector) {
    await this.post(`${await this.finds(selector)}/click`);
  }

  /** A file picker takes paths, one to a line. */
  async fills(selector, text) {
    await this.post(`${await this.finds(selector)}/value`, { text });
  }

  async types(line) {
    await this.finds("#entry[data-waiting='0']");
    await this.fills("#command", line + ENTER);
  }
}
