// Getting a file out. A site can block a download without a word, so its text can be copied too.

import { update } from "./state";

export function download(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  const file = new File([content], name, { type: "application/octet-stream" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  // The browser may first ask where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
  update({ download: file });
}

export function hideFallback(): void {
  update({ download: null });
}
