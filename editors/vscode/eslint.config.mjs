// For all JavaScript and TypeScript in the repository. `npm run lint` runs ESLint at its top, so the patterns start there.

import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/target/", "tests/cases/", "tests/recorded/", "tests/stored/", "tests/fuzz/*/"]),
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["src/report/html/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
);
