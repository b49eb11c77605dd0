// The page's own text, from which the students' copy is made. It must be the first import.

const copy = document.documentElement.cloneNode(true) as HTMLElement;

export function untouched(): string {
  return `<!doctype html>\n${copy.outerHTML}\n`;
}
