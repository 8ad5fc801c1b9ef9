import { draftTimetable } from "../../timetable/build/draft.ts";
import { packRoutes, packStops, packTrips } from "../../timetable/build/pack.ts";
import { buildSchedule } from "../../timetable/build/schedule.ts";
import { createSigns } from "../../timetable/build/signs.ts";
import { groupStations } from "../../timetable/build/stations.ts";
import { stepFreeTimes } from "../../timetable/build/step-free.ts";
import type { Feed } from "../../timetable/feed.ts";
import { compileTimetable } from "../../timetable/router/compile.ts";
import { openArchive } from "./archive.ts";
import { readServices } from "./calendar.ts";
import { readFrequencies } from "./frequencies.ts";
import { refusal } from "./limits.ts";
import type { Recoded } from "./lines.ts";
import { readPathways } from "./pathways.ts";
import { readPublisher } from "./publisher.ts";
import { readRoutes } from "./routes.ts";
import { readStopTimes } from "./stop-times.ts";
import { readStops } from "./stops.ts";
import { openTables, type Skipped, type Tables } from "./tables.ts";
import { readTransfers } from "./transfers.ts";
import { readTranslations } from "./translations.ts";
import { readTrips } from "./trips.ts";

export interface ImportReport {
  stops: number;
  routes: number;
  /** Those that can be ridden, and their calls. */
  trips: number;
  stopTimes: number;
  skipped: Skipped[];
  recoded: Recoded[];
  /** Given as `encoding`, it makes the same of the same files. Absent if they are all Unicode. */
  codePage?: string;
}

export interface ImportOptions {
  /** The code page of the tables that are not Unicode. Without it, that is detected. */
  encoding?: string;
  onProgress?(fraction: number): void;
}

/** Of an import's time. The rest goes to compiling. */
const READING_SHARE = 0.9;

/** Compiles a GTFS feed from the path of a zip or a folder, or from CSV texts by file name. */
export async function importFeed(
  input: string | Record<string, string>,
  { encoding, onProgress }: ImportOptions = {},
): Promise<{ feed: Feed; report: ImportReport }> {
  const archive = await openArchive(input);
  try {
    const tables = openTables(archive, (fraction) => onProgress?.(fraction * READING_SHARE), encoding);
    const imported = await importTables(tables);
    onProgress?.(1);
    return imported;
  } finally {
    await archive.close();
  }
}

async function importTables(tables: Tables): Promise<{ feed: Feed; report: ImportReport }> {
  const { zone, agencies, attribution, language } = await readPublisher(tables);
  const stops = await readStops(tables);
  const routes = await readRoutes(tables, agencies);
  const services = await readServices(tables, zone);
  const signs = createSigns();
  const trips = await readTrips(tables, routes, services, signs);
  const schedule = buildSchedule(tables, {
    stops: stops.list,
    trips: trips.list,
    services,
    headways: await readFrequencies(tables, trips),
    store: await readStopTimes(tables, stops, trips, signs),
  });
  const { workings } = schedule;
  const spans = trips.list.filter((_, trip) => workings[trip]).map((trip) => services.spans[trip.service]!);
  if (spans.length === 0) throw noUsableTrip(tables.skipped());

  const transfers = await readTransfers(tables, { stops, routes, trips, schedule });
  const stepFreeSeconds = stepFreeTimes(await readPathways(tables, stops), stops);
  const translations = await readTranslations(tables, { stops, routes, trips, signs, schedule });
  const station = groupStations(stops.list, schedule.callCounts);
  const zones = [...new Set([zone, ...stops.list.map((stop) => stop.zone ?? zone)])];
  const { calendar } = services;
  return {
    feed: {
      about: {
        attribution,
        ...(language && { language }),
        firstDay: spans.reduce((day, span) => Math.min(day, span.first), Infinity),
        lastDay: spans.reduce((day, span) => Math.max(day, span.last), -Infinity),
        zones,
      },
      timetable: compileTimetable(
        draftTimetable({
          calendar,
          stops: stops.list,
          station,
          trips: trips.list,
          workings,
          transfers,
          stepFreeSeconds,
        }),
      ),
      stops: packStops(stops.list, station, zones),
      routes: packRoutes(routes),
      trips: packTrips(trips, schedule, signs),
      translations,
    },
    report: {
      stops: stops.list.length,
      routes: routes.list.length,
      trips: spans.length,
      stopTimes: workings.reduce((sum, working) => sum + (working?.course.stops.length ?? 0), 0),
      skipped: tables.skipped(),
      recoded: tables.recoded(),
      codePage: tables.codePage(),
    },
  };
}

/** Tables are read in the order in which they depend on each other, so the first faults are the root of the rest. */
function noUsableTrip(skipped: Skipped[]) {
  const faults = skipped.slice(0, 5).map(({ file, reason, count }) => `${count} in ${file}: ${reason}`);
  if (faults.length === 0) return refusal("The feed has no usable trip: trips.txt is empty. Give a feed with trips.");
  return refusal(`The feed has no usable trip (rows skipped: ${faults.join("; ")}). Correct those rows.`);
}
