import { defineConfig } from "vite";

export default defineConfig({
  build: {
    // The server's content security policy allows no inline fonts or scripts.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 800,
    rollupOptions: {
      // Libraries mark modules "use client" for server rendering, which is not used here.
      onwarn(warning, warn) {
        if (warning.code !== "MODULE_LEVEL_DIRECTIVE") warn(warning);
      },
    },
  },
});
