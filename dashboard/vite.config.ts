import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

/** Leaves a .gz beside each script and style sheet, which the server sends in its place. */
const precompress: Plugin = {
  name: "precompress",
  async writeBundle({ dir = "dist" }, bundle) {
    for (const name of Object.keys(bundle).filter((one) => /\.(js|css)$/.test(one))) {
      const file = join(dir, name);
      await writeFile(`${file}.gz`, gzipSync(await readFile(file), { level: 9 }));
    }
  },
};

export default defineConfig({
  plugins: [precompress],
  // The server puts a new nonce in its place for every answer.
  html: { cspNonce: "QUAYSIDE_NONCE" },
  build: {
    // The server's content security policy allows no inline fonts or scripts.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 800,
    reportCompressedSize: false,
    // Libraries mark modules "use client" for server rendering, which is not used here.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
