import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  root: "page",
  // Relative addresses let the site stand in any folder.
  base: "./",
  build: { outDir: "../../target/web/site", emptyOutDir: true, chunkSizeWarningLimit: 1000 },
  plugins: [
    VitePWA({
      injectRegister: false,
      manifest: {
        name: "inarow",
        short_name: "inarow",
        description: "Check, replay and play tic-tac-toe, Connect Four, gomoku and renju.",
        theme_color: "#f7f5f0",
        background_color: "#f7f5f0",
        icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
      },
      workbox: {
        globPatterns: ["**/*.{html,js,css}"],
        maximumFileSizeToCacheInBytes: 2 ** 23,
        // The first visit must work offline too, without a reload.
        clientsClaim: true,
        inlineWorkboxRuntime: true,
      },
    }),
  ],
  worker: {
    format: "es",
    // Safari runs a worker again if another chunk imports from it, so what they share stands apart.
    rollupOptions: {
      output: { manualChunks: (id) => (id.endsWith("/package/errors.ts") ? "errors" : undefined) },
    },
  },
});
