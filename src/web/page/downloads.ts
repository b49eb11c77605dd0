// Getting a file out. A site can block a download without a word, so its text can be copied too.

import { element, make, onPress, show, write } from "./dom";

const dialog = element("copying", HTMLDialogElement);
const box = element("copied", HTMLTextAreaElement);

export function download(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  const [file, link] = [new Blob([content], { type: "application/octet-stream" }), make("a", "")];
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  // The browser may first ask where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);

  show("fallback", true);
  show("copy-instead", !name.endsWith(".zip"));
  onPress("copy-instead", async () => {
    box.value = await file.text();
    write("copy-name", name);
    write("copy-state", "");
    dialog.showModal();
    box.select();
  });
}

export function hideFallback(): void {
  show("fallback", false);
}

onPress("copy", () => {
  box.select();
  // The newer clipboard interface is refused inside most frames.
  write(
    "copy-state",
    document.execCommand("copy") ? "Copied." : "Select the text, and copy it yourself.",
  );
});
