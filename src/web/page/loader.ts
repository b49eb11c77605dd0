// Unpacks the page's script, and runs it.

import { unpacked } from "./packed";

function refuse(why: string): void {
  const notice = document.getElementById("blocked");
  if (notice) notice.textContent = why;
  notice?.removeAttribute("hidden");
}

async function load(): Promise<void> {
  const script = document.createElement("script");
  script.text = await unpacked("main").text();
  document.body.append(script);
}

document.getElementById("blocked")?.setAttribute("hidden", "");
if (typeof DecompressionStream === "undefined" || typeof WebAssembly === "undefined")
  refuse("Fairground needs a browser from 2023 or later, with WebAssembly switched on.");
else load().catch(() => refuse("The file is damaged, so get a new copy."));
