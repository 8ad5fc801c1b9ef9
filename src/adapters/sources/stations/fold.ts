import { wordsOf } from "../../../model/names/words.ts";

/** `key` is the same for "Köln", "Koeln" and "Koln"; `umlauts` is empty for the last. The table is built with this. */
export function fold(name: string): { key: string; umlauts: string } {
  const words = wordsOf(name);
  return { key: words.map(({ key }) => key).join(" "), umlauts: words.map(({ umlauts }) => umlauts).join("") };
}
