/** Renders the `[id, values]` of each language that are on standard input, for tests/words/ to compare. */

import { json } from "node:stream/consumers";
import { patterns, render } from "../src/words/render";
import { compiled, messagesIn } from "../words.js";

const texts = Object.entries(await json(process.stdin)).flatMap(([language, cases]) => {
  for (const [id, source] of Object.entries(messagesIn(language))) patterns[id] = compiled(source);
  return cases.map(([id, values]) => render(id, values, ["Ada", "Ben"]));
});
process.stdout.write(JSON.stringify(texts));
