import type { Line } from "./lines.ts";
import { STATIONS, type Station } from "./stations.ts";

export const ZONE = "Europe/Berlin";
const CALL = /^(?<name>.+?) (?<arrival>\d+)(-(?<departure>\d+))?( (?<out>\d+)\/(?<back>\d+))?$/;

interface DemoStop {
  station: Station;
  platform: string;
  /** Minutes after the trip's start. */
  arrival: number;
  departure: number;
}

/** A line in one direction. */
export interface Way {
  line: Line;
  direction: 0 | 1;
  starts: number[];
  calls: DemoStop[];
}

export function waysOf(line: Line): Way[] {
  const calls = line.calls.split(/,\s+/).map(parseCall);
  const end = calls.at(-1)!.arrival;
  const mirrored = calls.toReversed().map(({ station, arrival, departure, platformBack }) => ({
    station,
    platform: platformBack,
    arrival: end - departure,
    departure: end - arrival,
  }));
  return [
    { line, direction: 0, starts: line.out, calls },
    { line, direction: 1, starts: line.back, calls: mirrored },
  ];
}

function parseCall(text: string): DemoStop & { platformBack: string } {
  const { name, arrival, departure = arrival, out = "1", back = "2" } = CALL.exec(text)?.groups ?? {};
  const station = STATIONS.find((candidate) => candidate.name === name);
  if (!station) throw new Error(`Not a call at a station of the demo: ${text}`);
  return { station, platform: out, platformBack: back, arrival: Number(arrival), departure: Number(departure) };
}

/** A line without train numbers is one trip that repeats, which keeps the feed small and its import quick. */
export const repeats = (line: Line): boolean => line.firstNumber === undefined;

/** The trip that makes the run at `starts[index]`. */
export function tripAt({ line, direction }: Way, index: number): { id: string; number?: number } {
  const number = line.firstNumber === undefined ? undefined : line.firstNumber + 2 * index + direction;
  return { id: `${routeId(line)}-${number ?? direction}`, number };
}

export const routeId = (line: Line): string => line.name.replaceAll(" ", "");
export const platformId = (station: Station, platform: string): string => `${station.id}:${platform}`;
export const clockTime = (minutes: number): string =>
  [Math.floor(minutes / 60), minutes % 60, 0].map((part) => String(part).padStart(2, "0")).join(":");
