import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig } from "vite";
import { words } from "./words.js";

/** The first screen's code is one file, and all that a table adds is another, which the server names. */
function chunkOf(id, { getModuleInfo }) {
  const importers = new Set([id]);
  for (const each of importers) for (const by of getModuleInfo(each).importers) importers.add(by);
  const isUnder = (end) => [...importers].some((each) => each.endsWith(end));
  if (isUnder("/index.html")) return "index";
  return isUnder("/TablePage.tsx") ? "table" : undefined;
}

export default defineConfig({
  // The server puts in the path that it is hosted under, as it reads index.html.
  base: "./",
  plugins: [
    words(),
    {
      // The server sends a file's `.gz` in its place, to a browser that takes one.
      name: "gzip",
      writeBundle({ dir }, bundle) {
        for (const name of Object.keys(bundle).filter((each) => each.startsWith("assets/")))
          writeFileSync(`${dir}/${name}.gz`, gzipSync(readFileSync(`${dir}/${name}`), { level: 9 }));
      },
    },
  ],
  build: {
    outDir: "../../server/fivehundred_server/page",
    emptyOutDir: true,
    target: "safari15.4",
    // The content security policy allows no data: URLs and no inline scripts.
    assetsInlineLimit: 0,
    modulePreload: false,
    rollupOptions: { output: { manualChunks: chunkOf } },
  },
  test: {
    setupFiles: "tests/setup.ts",
    // One process for all the files: starting one for each takes longer than the tests do.
    isolate: false,
    fileParallelism: false,
    testTimeout: 30_000,
  },
});
