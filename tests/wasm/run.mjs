// Runs the WebAssembly module that is named, and fails unless every pixel is right.
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
/** @type {number} */
const wrong = instance.exports.wrong_pixels();
console.log(`${wrong} pixels differ from tests/golden/operations.png`);
process.exitCode = wrong === 0 ? 0 : 1;
