// Reads a part of the page that `src/web/pack.js` has compressed and written as text.

const FIRST_DIGIT = "(".charCodeAt(0);
const LESS_THAN = "<".charCodeAt(0);
const ITS_STAND_IN = "~".charCodeAt(0);

export function unpacked(id: string): Response {
  const text = new TextEncoder().encode(document.getElementById(id)?.textContent.trim());
  const words = new DataView(new ArrayBuffer(Math.floor(text.length / 5) * 4));
  for (let word = 0; word < words.byteLength / 4; word += 1) {
    let value = 0;
    for (let at = word * 5; at < word * 5 + 5; at += 1) {
      const code = text[at] ?? 0;
      value = value * 85 + (code === ITS_STAND_IN ? LESS_THAN : code) - FIRST_DIGIT;
    }
    words.setUint32(word * 4, value);
  }
  const bytes = new Uint8Array(words.buffer, 4, words.getUint32(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
