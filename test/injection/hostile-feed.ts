import { realtimeFile } from "../support/realtime.ts";
import { addFeed, gtfs } from "../support/timetable.ts";
import { PLANTED_ID, planted, plantedUrl } from "./planted.ts";

export const NOW = "2027-02-01T07:50:00+01:00";

const translated = (text) => ({ translation: [{ text }] });

/** A data folder whose feed and live data have hostile text in every field. Two stops are called Dornbach. */
export function addHostileFeed(moreAlerts: string[] = []) {
  const stop = (name, lat, lon = 13.73) => [
    `${name} ${planted("stop")}`,
    lat,
    lon,
    { stop_id: `${lat} ${PLANTED_ID}`, platform_code: planted("quay") },
  ];
  const stops = {
    A: stop("Ahorntal", 51.04),
    B: stop("Birkenau", 51.14),
    D: stop("Dornbach", 51.24),
    E: stop("Dornbach", 50.5, 12),
    F: stop("Fernau", 50.6, 12),
  };
  const signs = { trip_headsign: planted("sign"), trip_short_name: planted("no") };
  const trips = [
    [`RE 1 ${planted("line")}`, 106, "A 08:00, B 08:20", signs],
    [`RE 2 ${planted("line")}`, 106, "B 08:28, D 08:45", signs],
    [`RE 3 ${planted("line")}`, 106, "E 08:28, F 08:45", signs],
  ];
  const agency = [{ agency_id: "X", agency_name: planted("firm"), agency_timezone: "Europe/Berlin" }];
  const files = gtfs({ stops, trips, agency });
  files["stop_times.txt"] = files["stop_times.txt"].replace(
    /"([A-F])"/g,
    (_, letter) => `"${stops[letter][3].stop_id.replaceAll('"', '""')}"`,
  );
  const alert = {
    informedEntity: [{ trip: { tripId: "T1" } }],
    headerText: translated(planted("alert")),
    descriptionText: translated(planted("detail")),
    url: translated(plantedUrl("url")),
  };
  const more = moreAlerts.map((text) => ({ informedEntity: alert.informedEntity, headerText: translated(text) }));
  const live = realtimeFile(NOW, { alerts: [alert, ...more] });
  return addFeed("hostile", files, { args: ["--realtime", live] });
}
