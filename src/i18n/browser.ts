import { parseAccept } from "hono/utils/accept";
import { type Language, languageOf } from "./catalogue.ts";

/** Of our languages, the one that a browser likes best. Hono's `accepts` would not take `de-CH` for German. */
export const browserLanguage = ({ headers }: Request): Language | undefined =>
  parseAccept(headers.get("accept-language") ?? "")
    .map(({ type, q }) => (q > 0 ? languageOf(type) : undefined))
    .find(Boolean);
