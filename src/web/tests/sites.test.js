// Where a course site blocks scripts, workers, storage or downloads.

import assert from "node:assert/strict";
import { serve } from "./course-site.js";
import { browserTests, native, Player, pageFor, scratch, WEEK_3 } from "./support.js";

const inBrowser = await browserTests();
const site = await serve(pageFor(WEEK_3));

async function framed(context, settings) {
  const page = await context.newPage();
  await page.goto(site(settings));
  return new Player(page, page.frameLocator("iframe"));
}

inBrowser("a preview without scripts says to download the file", async (context) => {
  await (await framed(context, { sandbox: "allow-same-origin" })).sees(
    /scripts are blocked.*Download this file/,
  );
});

inBrowser("a policy gets one try at a worker, and its true cause", async (context) => {
  await context.addInitScript(() => {
    window.tries = 0;
    window.Worker = new Proxy(Worker, {
      construct: (made, values) => ++window.tries && new made(...values),
    });
  });
  const player = await framed(context, { policy: "script-src 'unsafe-inline' 'unsafe-eval'" });
  await player.sees(/does not let the page start the worker.*Download this file/);
  assert.equal(await player.frame.locator("body").evaluate(() => window.tries), 1);
  await (await framed(context, { policy: "script-src 'unsafe-inline' blob:" })).sees(
    /WebAssembly was refused/,
  );
});

inBrowser(
  "a frame without storage or downloads says so, and the recording can be copied",
  async (context) => {
    const player = await (await framed(context, { sandbox: "allow-scripts" })).signsIn("ana");
    await player.sees("cannot save your work");
    await player.types("decode xxx*bb");
    assert.doesNotMatch(await player.presses("Download recording"), /in your downloads|saved/);
    await player.button("No file? Copy it instead").click();
    const copied = await player.frame
      .getByRole("textbox", { name: "The file's text" })
      .inputValue();
    assert.equal(
      JSON.parse(native("grade", scratch("pasted.txt", copied), "--assignment", WEEK_3, "--json"))
        .score,
      1,
    );
  },
);

for (const name of ["BroadcastChannel", "localStorage", "indexedDB"]) {
  inBrowser(`the page works where ${name} throws`, async (context) => {
    await context.addInitScript((refused) => {
      Object.defineProperty(window, refused, {
        get() {
          throw new DOMException("The operation is insecure.", "SecurityError");
        },
      });
    }, name);
    const player = await Player.opens(context);
    await player.types("roll 9 6");
    assert.equal(await player.types("points"), "15");
    const isKept = name !== "indexedDB";
    assert.equal(await player.page.getByText("cannot save your work").isVisible(), !isKept);
    await player.reloads();
    assert.equal(await player.types("points"), isKept ? "15" : "0");
    await player.startsAfresh();
    assert.equal(await player.types("points"), "0");
  });
}

inBrowser("where a worker cannot hear Stop, Stop still keeps the game", async (context) => {
  const policy = "script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";
  const player = await (await framed(context, { policy })).signsIn("ana");
  await player.starts("roll 9 6; while true; x = sorted([1] * 99999); end");
  await player.frame.getByRole("progressbar").waitFor();
  assert.match(await player.presses("Stop"), /Stopped. Your code and your game are kept/);
  assert.equal(await player.types("points"), "15");
});

for (const [name, settings] of Object.entries({
  "a plain frame": {},
  "a sandbox": { sandbox: "allow-scripts" },
  "a sandbox of the same origin": { sandbox: "allow-scripts allow-same-origin" },
  "a policy that allows blobs": { policy: "default-src 'unsafe-inline' 'unsafe-eval' blob: data:" },
})) {
  inBrowser(`Stop keeps the variables in ${name}`, async (context) => {
    const player = await (await framed(context, settings)).signsIn("ana");
    await player.starts("kept = 7; craps 1e12");
    await player.frame.getByRole("progressbar").waitFor();
    assert.match(await player.presses("Stop"), /error: interrupted/);
    assert.equal(await player.types("kept"), "7");
  });
}
