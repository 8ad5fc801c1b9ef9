import { quoted } from "../../lib/text.ts";
import { PerronError } from "../../model/errors.ts";
import type { Place, Position } from "../../model/place.ts";

const NUMBER = String.raw`\d{1,3}(?:\.\d+)?`;
const ANGLE = `([+-]?${NUMBER})(?: ?°(?: ?(${NUMBER}) ?['′’](?: ?(${NUMBER}) ?(?:["″”]|''))?)?)?`;
const GAP = "(?: ?[,;/] ?| )";
/** Each yields the letter, degrees, minutes and seconds of both angles. */
const FORMS = [
  { pattern: new RegExp(`^()${ANGLE}${GAP}()${ANGLE}$`), letterLast: false },
  { pattern: new RegExp(`^([NSEOW]) ?${ANGLE}${GAP}?([NSEOW]) ?${ANGLE}$`), letterLast: false },
  { pattern: new RegExp(`^${ANGLE} ?([NSEOW])${GAP}?${ANGLE} ?([NSEOW])$`), letterLast: true },
];

function tidy(text: string): string {
  const bare = text
    .toUpperCase()
    .replace(/\s+/g, " ")
    .replace(/−/g, "-")
    .replace(/^ ?(?:GEO:|[([@]) ?| ?[)\]] ?$/g, "")
    .trim();
  // Two commas between digits can only be decimal ones: "52,52 13,40", "52,52, 13,40".
  if (bare.includes(".") || (bare.match(/\d,\d/g) ?? []).length < 2) return bare;
  return bare.replace(/(\d+),(\d+)/g, "$1.$2");
}

function readAngle(parts: (string | undefined)[], letterLast: boolean) {
  const [letter = "", degrees = "", minutes = "0", seconds = "0"] = letterLast ? [parts[3], ...parts] : parts;
  const size = Math.abs(Number(degrees)) + Number(minutes) / 60 + Number(seconds) / 3600;
  const negative = degrees.startsWith("-") || letter === "S" || letter === "W";
  const valid = Number(minutes) < 60 && Number(seconds) < 60;
  return { value: valid ? Number((negative ? -size : size).toFixed(6)) : Number.NaN, letter };
}

/** A position as people type or paste it, or undefined if the text is something else. */
export function readCoordinates(text: string): Position | undefined {
  const tidied = tidy(text);
  // Without a decimal point, a comma or a degree sign, "S1 S2" and "12 14" are more likely names.
  if (!/[.,°]/.test(tidied)) return undefined;
  for (const { pattern, letterLast } of FORMS) {
    const parts = pattern.exec(tidied);
    if (!parts) continue;
    const [first, second] = [readAngle(parts.slice(1, 5), letterLast), readAngle(parts.slice(5), letterLast)];
    const [lat, lon] = /[EOW]/.test(first.letter) ? [second, first] : [first, second];
    const lettersFit = !/[EOW]/.test(lat.letter) && !/[NS]/.test(lon.letter);
    if (lettersFit && Math.abs(lat.value) <= 90 && Math.abs(lon.value) <= 180)
      return { lat: lat.value, lon: lon.value };
    throw new PerronError(
      "INVALID_INPUT",
      `${quoted(text)} is not a position on Earth. ` +
        "Give the latitude (-90 to 90), then the longitude (-180 to 180), as in 52.525,13.369.",
    );
  }
  return undefined;
}

export async function placeAt(position: Position): Promise<Place> {
  const { default: zoneAt } = await import("@photostructure/tz-lookup");
  const id = `${position.lat},${position.lon}`;
  return { id, name: id, kind: "address", zone: zoneAt(position.lat, position.lon), position };
}
