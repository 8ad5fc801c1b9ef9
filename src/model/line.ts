import type { Service } from "./trip.ts";

/** Words that people put before a line without their being part of its name. */
const VEHICLE_WORD = /^(?:line|linie|ligne|linea|línea|lijn|route|tram|bus|metro|train|zug|stra(?:ss|ß)enbahn)\s*/i;

const compact = (text: string): string =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace(/(?<!\d)0+(?=\d)/g, "")
    .replace(/[^\p{L}\p{N}]/gu, "");

/** Whether a vehicle is the one that someone calls `S1`, `tram 11`, `ICE`, `ice597` or `597`. */
export function lineMatcher(query: string): (service: Pick<Service, "line" | "number">) => boolean {
  const wanted = new Set([query, query.trim().replace(VEHICLE_WORD, "")].map(compact).filter(Boolean));
  return ({ line, number }) => {
    // `IC 8` is a line of the category `IC`, and its trains are called `IC 812`.
    const category = /^\p{L}+(?=\s*\d)/u.exec(line)?.[0] ?? line;
    const names = [line, line.replace(VEHICLE_WORD, ""), category];
    if (number) names.push(number, `${category} ${number}`, `${line} ${number}`);
    return names.some((name) => wanted.has(compact(name)));
  };
}
