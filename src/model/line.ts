import { isTrain } from "./mode.ts";
import { isCancelledAt } from "./status.ts";
import type { BoardEntry, Service } from "./trip.ts";

/** Words that people put before a line without their being part of its name. */
const VEHICLE_WORD = /^(?:line|linie|ligne|linea|línea|lijn|route|tram|bus|metro|train|zug|stra(?:ss|ß)enbahn)\s*/i;

export type VehicleName = Pick<Service, "mode" | "line" | "number">;

/** Two publishers may time one train this differently at a stop. */
export const DUPLICATE_MINUTES = 2;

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

const digitsOf = (text: string): string | undefined => /\d+/.exec(text)?.[0].replace(/^0+(?=\d)/, "");

/** `EC 347` is a train, but `S 3` and `IC 61` are lines. */
function trainNumber({ mode, line, number }: VehicleName): string | undefined {
  if (number) return digitsOf(number);
  const digits = digitsOf(line);
  return isTrain(mode) && digits && digits.length >= 3 ? digits : undefined;
}

/**
 * What their names say of two vehicles that different feeds have at one stop and time. Each railway has its own
 * letters for a train (`D 347`, `EC 347`), so only digits count. Where it is `open`, their courses must tell.
 */
export function compareNames(a: VehicleName, b: VehicleName): "same" | "different" | "open" {
  if (isTrain(a.mode) ? !isTrain(b.mode) : a.mode !== b.mode) return "different";
  const numbers = [a, b].map(trainNumber);
  if (numbers[0] && numbers[1]) return numbers[0] === numbers[1] ? "same" : "different";
  const lines = [a, b].map(({ line, mode }) => digitsOf(line) ?? (isTrain(mode) ? undefined : line.toLowerCase()));
  if (!lines[0] || !lines[1] || lines[0] === lines[1]) return "open";
  // One feed's line says nothing against the other's train number.
  return lines.some((line, side) => line === numbers[side]) ? "open" : "different";
}

/** Higher for the copy of a train that tells a traveller more. */
export function worthOf(entry: BoardEntry): number {
  const { call, moment, number } = entry;
  const facts = [isCancelledAt(entry, call), moment.expected !== undefined, call.platform, number];
  return facts.reduce<number>((worth, fact) => 2 * worth + (fact ? 1 : 0), 0);
}

/** As a ticket prints it: `ICE 597`, `IC 1 (730)`. */
export const serviceName = ({ line, number }: { line: string; number?: string }): string =>
  !number || line.split(" ").includes(number) ? line : /\d/.test(line) ? `${line} (${number})` : `${line} ${number}`;
