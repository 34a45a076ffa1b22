/** The layers in biome.json really refuse a wrong import. */

import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const LAYERS = ["screens/table", "components", "ui", "cards", "net", "browser", "logic", "words"];

/** The names of the files that break this rule, in a scratch project with our configuration. */
function refused(rule: string, files: Record<string, string>): string[] {
  const root = mkdtempSync(join(tmpdir(), "layers-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const name of ["biome.json", "package.json"]) copyFileSync(name, join(root, name));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, "src", name)), { recursive: true });
    writeFileSync(join(root, "src", name), text);
  }
  const biome = [
    resolve("node_modules/@biomejs/biome/bin/biome"),
    "lint",
    "--reporter=github",
    "--max-diagnostics=none",
  ];
  const { stdout } = spawnSync(process.execPath, biome, { cwd: root, encoding: "utf8" });
  const errors = stdout.matchAll(new RegExp(`^::error title=lint/\\w+/${rule},file=.*?src/([^,]+)`, "gm"));
  return [...errors].map(([, name]) => name as string).sort();
}

test("a layer may import those below it, and none above", () => {
  const files: Record<string, string> = {};
  const wrong: string[] = [];
  const add = (name: string, target: string, isWrong: boolean) => {
    files[name] = `import type { T } from "${target}";\nexport type U = T;\n`;
    if (isWrong) wrong.push(name);
  };
  for (const [height, from] of LAYERS.entries()) {
    for (const [depth, to] of [...LAYERS, "App"].entries()) {
      const isBelow = depth > height && to !== "App" && !["ui cards", "cards net"].includes(`${from} ${to}`);
      if (from !== to)
        add(
          `${from}/to${depth}.ts`,
          relative(from, ["App", "words"].includes(to) ? to : `${to}/x`),
          !isBelow,
        );
    }
  }
  add("screens/table/toAnotherScreen.ts", "../lobby/x", true);
  add("screens/table/toItsOwn.ts", "./x", false);
  add("logic/toPreact.ts", "preact/hooks", true);
  expect(refused("noRestrictedImports", files)).toEqual(wrong.sort());
});

test("a circle is refused, even of types alone", () => {
  const files = {
    "logic/a.ts": 'import type { B } from "./b";\nexport type A = B[];\n',
    "logic/b.ts": 'import type { A } from "./a";\nexport type B = { a: A };\n',
  };
  expect(refused("noImportCycles", files)).toEqual(Object.keys(files));
});

test("every folder is a layer", () => {
  const { overrides } = JSON.parse(readFileSync("biome.json", "utf8")) as {
    overrides: { includes: string[] }[];
  };
  const folders = readdirSync("src").filter((name) => !name.includes(".") && name !== "styles");
  expect(overrides.flatMap(({ includes }) => includes).sort()).toEqual(
    folders.map((name) => `src/${name}/**`).sort(),
  );
});
