/** Renders the `[id, values]` of each language in a JSON file, for tests/words/ to compare. */

import { readFileSync } from "node:fs";
import { patterns, render } from "../src/words/render";
import { compiled, messagesIn } from "../words.js";

const texts = Object.entries(JSON.parse(readFileSync(process.argv[2], "utf8"))).flatMap(
  ([language, cases]) => {
    for (const [id, source] of Object.entries(messagesIn(language))) patterns[id] = compiled(source);
    return cases.map(([id, values]) => render(id, values, ["Ada", "Ben"]));
  },
);
process.stdout.write(JSON.stringify(texts));
