// Compresses standard input, and writes it as text for `page/packed.ts`: its length and then its
// bytes, four at a time, as five digits of base 85. That is a sixteenth shorter than base 64.

import { readFileSync } from "node:fs";
import { gzipAsync } from "@gfx/zopfli";

const FIRST_DIGIT = "(".charCodeAt(0);

// Zopfli writes gzip that is a twenty-fifth shorter than zlib's best.
const zipped = Buffer.from(await gzipAsync(readFileSync(process.stdin.fd), { numiterations: 1 }));
const words = Buffer.alloc(4 + Math.ceil(zipped.length / 4) * 4);
words.writeUInt32BE(zipped.length);
zipped.copy(words, 4);

const digits = Buffer.alloc((words.length / 4) * 5);
for (let word = 0; word < words.length / 4; word += 1) {
  let value = words.readUInt32BE(word * 4);
  for (let place = 4; place >= 0; place -= 1) {
    digits[word * 5 + place] = FIRST_DIGIT + (value % 85);
    value = Math.floor(value / 85);
  }
}
// Without `<`, no text can end the element that holds it.
console.log(digits.toString("ascii").replaceAll("<", "~"));
