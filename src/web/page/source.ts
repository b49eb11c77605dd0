// The page's own text, from which the students' copy is made. It is taken before anything is drawn.

// The loader has added this script, and has hidden the notice for where scripts are blocked.
document.currentScript?.remove();
const copy = document.documentElement.cloneNode(true) as HTMLElement;
copy.querySelector("#blocked")?.removeAttribute("hidden");

export function untouched(): string {
  return `<!doctype html>\n${copy.outerHTML}\n`;
}
