import { parseName } from "../../timetable/build/texts.ts";
import type { Translations } from "../../timetable/feed.ts";
import { packStrings, sortedOrder } from "../../timetable/strings.ts";
import type { Parts } from "./parts.ts";
import type { Tables } from "./tables.ts";
import { parseCount, parseLanguage } from "./values.ts";

export async function readTranslations(tables: Tables, parts: Parts): Promise<Translations> {
  const fields = translatedFields(parts);
  const found = new Map<string, { original: string; language: string; text: string }>();
  await tables.read(
    "translations.txt",
    {
      required: [],
      // `trans_id` and `lang` are the form from before 2019, in which the id is the untranslated text.
      optional: [
        "translation",
        "field_name",
        "language",
        "record_id",
        "record_sub_id",
        "field_value",
        "trans_id",
        "lang",
      ],
    },
    (row) => {
      const originalOf = fields.get(row.field_name.toLowerCase());
      if (!row.trans_id && !originalOf) return row.field_name ? undefined : "no field_name";
      const language = parseLanguage(row.language || row.lang);
      if (!language) return "bad language";
      const text = parseName(row.translation);
      if (!text) return "no translation";
      const original = row.record_id
        ? originalOf?.(row.record_id, row.record_sub_id)
        : parseName(row.field_value || row.trans_id);
      if (!original) return "names nothing that was imported";
      const key = `${language} ${original}`;
      if (row.record_id || !found.has(key)) found.set(key, { original, language, text });
      return undefined;
    },
  );
  const rows = [...found.values()];
  const sorted = Array.from(sortedOrder(rows.map((row) => row.original)), (at) => rows[at]!);
  return {
    original: packStrings(sorted.map((row) => row.original)),
    language: packStrings(sorted.map((row) => row.language)),
    text: packStrings(sorted.map((row) => row.text)),
  };
}

/** For each field that answers show, how to find a record's untranslated text. */
function translatedFields({ stops, routes, trips, signs, schedule }: Parts) {
  const record = <Row>({ list, numbers }: { list: Row[]; numbers: Map<string, number> }, id: string) =>
    list[numbers.get(id) ?? -1];
  const callSign = (tripId: string, sequence: string) => {
    const pattern = schedule.workings[trips.numbers.get(tripId) ?? -1]?.pattern;
    if (!pattern) return undefined;
    const wanted = parseCount(sequence);
    const position = pattern.stops.findIndex((_, at) => schedule.callSequence[pattern.firstCall + at] === wanted);
    return position < 0 ? undefined : signs.texts[schedule.callSign[pattern.firstCall + position]!];
  };
  return new Map<string, (id: string, subId: string) => string | undefined>([
    ["stop_name", (id) => record(stops, id)?.name],
    ["route_short_name", (id) => record(routes, id)?.shortName],
    ["route_long_name", (id) => record(routes, id)?.longName],
    ["trip_headsign", (id) => signs.texts[record(trips, id)?.sign ?? 0]],
    ["stop_headsign", callSign],
  ]);
}
