// The list of languages. Each is a folder with the same parts as the English one.
export * as de from "./de/index.ts";
export * as en from "./en/index.ts";
export * as fr from "./fr/index.ts";
export * as it from "./it/index.ts";
export * as tr from "./tr/index.ts";
