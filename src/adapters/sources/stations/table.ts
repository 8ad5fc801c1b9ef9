import { brotliDecompressSync } from "node:zlib";
import packed from "virtual:station-table";
import type { Place } from "../../../model/place.ts";
import { fold } from "./fold.ts";

type Part = keyof typeof packed;
const unpacked: Partial<Record<Part, string>> = {};

function textOf(part: Part): string {
  unpacked[part] ??= brotliDecompressSync(Buffer.from(packed[part], "base64")).toString();
  return unpacked[part];
}

/** The fields of each line that holds `needle`. Searching the text is so quick that an index would never pay. */
function* linesWith(needle: string, part: Part): Generator<string[], undefined> {
  const text = textOf(part);
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) {
    yield text.slice(text.lastIndexOf("\n", at) + 1, text.indexOf("\n", at + 1)).split("\t");
  }
}

function placeWith(needle: string): Place | undefined {
  const fields = linesWith(needle, "major").next().value ?? linesWith(needle, "minor").next().value;
  if (!fields) return undefined;
  const [id, name = "", lat, lon, area, uic, , members] = fields;
  const [zone = "", region] = textOf("areas").split("\n")[Number(area)]?.split("\t") ?? [];
  const place = { id: `station:${id}`, name, zone, region, position: { lat: Number(lat), lon: Number(lon) } };
  if (members === undefined) return { ...place, kind: "stop", ...(uic && { uic }) };
  const stations = members.match(/\d+/g)?.flatMap((member) => withId(member) ?? []);
  return { ...place, kind: "city", ...(stations && { stations }) };
}

export const withId = (id: string): Place | undefined => placeWith(`\n${id}\t`);
export const withCode = (code: string): Place | undefined => placeWith(`|${code}|`);

export function withName(name: string): Place[] {
  const typed = fold(name);
  const ids = [...linesWith(`\n${typed.key}\t`, "names")]
    // People leave umlauts out, but do not add them: "Münster" is not Munster.
    .filter(([, umlauts]) => !typed.umlauts || umlauts === typed.umlauts)
    .map(([, , id = ""]) => id);
  return [...new Set(ids)].flatMap((id) => withId(id) ?? []);
}

/** The best known first, which are those with such a name in the most languages. */
export function withNameStarting(text: string, limit: number): Place[] {
  const { key } = fold(text);
  const names = new Map<string, number>();
  for (const [, , id = ""] of key ? linesWith(`\n${key}`, "names") : []) names.set(id, (names.get(id) ?? 0) + 1);
  const best = [...names].sort(([, a], [, b]) => b - a).slice(0, limit);
  return best.flatMap(([id]) => withId(id) ?? []);
}
