import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    // These only end a hang; no test measures time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: {
      requireAssertions: true,
      poll: { timeout: Number(process.env.PATIENCE_MS ?? 60_000) },
    },
  },
});
