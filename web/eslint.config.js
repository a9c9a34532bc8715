import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const AS_HTML = /^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/;

export default [
  { ignores: ["built", "test-results"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { files: ["*.js", "tools/**", "tests/**", "benches/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["src/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: `:matches(Identifier, JSXIdentifier)[name=${AS_HTML}]`, message: "An adventure's text must stay text." },
      ],
    },
  },
];
