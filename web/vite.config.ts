import { defineConfig } from "vite";

export default defineConfig({
  root: "page",
  // Relative addresses let the site stand in any folder.
  base: "./",
  build: { outDir: "../../target/web/site", emptyOutDir: true, chunkSizeWarningLimit: 1000 },
  worker: {
    format: "es",
    // Safari runs a worker again if another chunk imports from it, so what they share stands apart.
    rollupOptions: {
      output: { manualChunks: (id) => (id.endsWith("/package/errors.ts") ? "errors" : undefined) },
    },
  },
});
