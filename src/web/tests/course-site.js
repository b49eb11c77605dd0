// A stand-in for a course site, on this computer. It shows a page in a frame, under a policy.

import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { text } from "./support.js";

/** Gives a function from a frame's `sandbox` and the page's `policy` to the site's address. */
export async function serve(address) {
  const server = createServer((request, response) => {
    const { pathname, search, searchParams } = new URL(request.url, "http://127.0.0.1");
    const [sandbox, policy] = [searchParams.get("sandbox"), searchParams.get("policy")];
    response.setHeader("Content-Type", "text/html");
    if (pathname === "/page") {
      if (policy) response.setHeader("Content-Security-Policy", policy);
      return response.end(text(fileURLToPath(address)));
    }
    const limits = sandbox ? `sandbox="${sandbox}"` : "";
    response.end(
      `<link rel="icon" href="data:,"><iframe src="/page${search}" ${limits} width="1100" height="600"></iframe>`,
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return (settings) =>
    `http://127.0.0.1:${server.address().port}/?${new URLSearchParams(settings)}`;
}
