import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".tools", "dist", "target"] },
  js.configs.recommended,
  // Tests and benchmarks run in Node, and pass functions to the page.
  { ignores: ["static/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["static/{boot,translation,workers}.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  {
    files: ["static/*worker*.js"],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.serviceworker, ...globals.worker, wasm_bindgen: "readonly" },
    },
  },
];
