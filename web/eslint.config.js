import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: ["generated", "bindgen"] },
  js.configs.recommended,
  // The type checker knows the globals.
  { rules: { "no-undef": "off" } },
  {
    files: ["**/*.{ts,tsx}"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  // The page proves the package's public interface, so it uses nothing else.
  {
    files: ["page/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^\\.\\./(?!package/(index|formats|solve)\\.js$)" }] },
      ],
    },
  },
);
