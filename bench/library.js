// usage: node bench/library.js PROGRAM METHOD OPTIONS
// Prints the milliseconds that one method of the library takes. OPTIONS is JSON.
import { pathToFileURL } from "node:url";

const [program, method, options] = process.argv.slice(2);
const { createHindcast } = await import(new URL("index.mjs", pathToFileURL(program)));
const started = performance.now();
const result = await createHindcast()[method](JSON.parse(options));
// An export reads its events only as they are asked for.
if (method === "exportEvents") for await (const event of result) void event;
console.log(performance.now() - started);
