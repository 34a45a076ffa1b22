/** A Vite plugin that gives the page its words: for each language, the messages that the source names. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "@formatjs/icu-messageformat-parser";

const HERE = dirname(fileURLToPath(import.meta.url));
const LOCALES = process.env.FIVEHUNDRED_LOCALES || resolve(HERE, "../../locales");
const PARSER = "@formatjs/icu-messageformat-parser";
const STATIC_IMPORT = /^(?:import|export)(?! type)[^;(]*?"(\.[^"]+)";/gm;
const ANY_IMPORT = /(?:from |import\()"(\.[^"]+)"/g;
const ARGUMENT = /\{([a-z]+(?:_[a-z]+)*(?:__\w+)?)[,}]/g;
const NAME = /(?<=")\w+\.[\w.]+(?=")|(?<=`)\w+(?=\.\$)/g;
// A message is in the first of these parts whose code names it.
const PARTS = {
  first: ["src/main.tsx", STATIC_IMPORT],
  table: ["src/screens/table/TablePage.tsx", STATIC_IMPORT],
  rest: ["src/main.tsx", ANY_IMPORT],
  operator: ["src/screens/operator/OperatorPage.tsx", STATIC_IMPORT],
};

const read = (...path) => readFileSync(join(...path), "utf8");

export function messagesIn(language) {
  const files = readdirSync(join(LOCALES, language)).filter((file) => file.endsWith(".json"));
  return Object.fromEntries(
    files.flatMap((file) =>
      Object.entries(JSON.parse(read(LOCALES, language, file)))
        .filter(([, source]) => source)
        .map(([name, source]) => [file.replace("json", name), source]),
    ),
  );
}

/** The text of every module that this one reaches by such imports, short of the operator's page. */
function sourceReachedBy(entry, imports) {
  const paths = new Set([join(HERE, entry)]);
  for (const path of paths) {
    for (const [, name] of read(path).matchAll(imports)) {
      const found = [".ts", ".tsx", "/index.ts"]
        .map((end) => resolve(dirname(path), name + end))
        .find(existsSync);
      if (found && !/(ids\.ts|OperatorPage\.tsx)$/.test(found)) paths.add(found);
    }
  }
  return [...paths].map((path) => read(path)).join("");
}

/** An id is named whole in quotes, or by its area at the start of a template. Patterns name forms. */
const namesIn = (source) => new Set(["form", ...(source.match(NAME) ?? [])]);
const isAmong = (names, id) => names.has(id) || names.has(id.split(".")[0]);

export function compiled(source) {
  if (!/[{']/.test(source)) return source;
  const keys = new Set([...source.matchAll(ARGUMENT)].map(([, key]) => key));
  return [[...keys], parse(source, { ignoreTag: true })];
}

function index() {
  const tags = readdirSync(LOCALES).filter((tag) => existsSync(join(LOCALES, tag, "language.json")));
  const load = (tag, part) => `${part}: () => import("virtual:words/${tag}-${part}")`;
  const loaders = tags.map((tag) => `"${tag}": {${Object.keys(PARTS).map((part) => load(tag, part))}}`);
  const names = tags.map((tag) => [tag, JSON.parse(read(LOCALES, tag, "language.json")).name]);
  return `export const loaders = {${loaders}}, languages = ${JSON.stringify(Object.fromEntries(names))};`;
}

let named;

function part(language, which) {
  named ??= Object.entries(PARTS).map(([name, reach]) => [name, namesIn(sourceReachedBy(...reach))]);
  const messages = Object.entries({ ...messagesIn("en"), ...messagesIn(language) })
    .filter(([id]) => named.find(([, names]) => isAmong(names, id))?.[0] === which)
    .map(([id, source]) => [id, compiled(source)]);
  return `export default ${JSON.stringify(Object.fromEntries(messages))};`;
}

export const words = () => ({
  name: "words",
  enforce: "pre",
  resolveId(id, importer) {
    // The patterns are parsed here, so the page has no use for the parser.
    if (id === PARSER && importer.includes("node_modules"))
      return this.resolve(`${id}/no-parser.js`, importer);
    return id.startsWith("virtual:words") ? `\0${id}` : null;
  },
  load(id) {
    const found = /^\0virtual:words(?:\/(.+)-(first|table|rest|operator))?$/.exec(id);
    return found && (found[1] ? part(found[1], found[2]) : index());
  },
});
