import bindings from "gtfs-realtime-bindings";
import { importWith, stopTimes, WEEK } from "../../../formats/gtfs/testing/gtfs.ts";
import { ridesOf } from "../../../model/journey.ts";
import { feedsSource } from "../../source.ts";

const { FeedMessage } = bindings.transit_realtime;
export const at = (clock, day = "01-04") => Date.parse(`2027-${day}T${clock}:00+01:00`);
export const NOW = at("06:00");
const context = { signal: new AbortController().signal };

const STOPS = `stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station,platform_code
A,Aach,48.1,16.5,,,\nB,Bach,48.2,16.5,1,,\nB1,Bach,48.2,16.5,,B,1\nB2,Bach,48.2,16.5,,B,2\nBE,Bach,48.2,16.5,2,B,
C,Celle,48.3,16.5,,,\nD,Dorf,48.4,16.5,,,\nE,Eck,48.15,16.6,,,`;
export const TRIPS = {
  up: ["R", 0, 11, "A 08:00 B1 08:20 C 08:40 D 09:00"],
  later: ["R", 0, 13, "A 10:00 B1 10:20 C 10:40 D 11:00"],
  down: ["R", 1, 12, "D 08:05 C 08:25 B2 08:45 A 09:05"],
  bus: ["Q", "", "", "A 08:30 B2 09:10 C 09:50"],
};

export async function feedOf(trips = TRIPS, more = {}) {
  const rows = Object.entries(trips);
  const { feed } = await importWith({
    "agency.txt": "agency_id,agency_name,agency_timezone\nX,Bahn,Europe/Vienna\nY,Bus,Europe/Vienna",
    "stops.txt": STOPS,
    "routes.txt": "route_id,agency_id,route_short_name,route_type\nR,X,RE,2\nQ,Y,7,3\nN,Y,8,3",
    "calendar.txt": `${WEEK}\nS,1,1,1,1,1,1,1,20270101,20271231`,
    "trips.txt": `trip_id,service_id,route_id,direction_id,trip_short_name\n${rows.map(([id, row]) => [id, "S", ...row.slice(0, 3)]).join("\n")}`,
    "stop_times.txt": stopTimes(...rows.map(([id, row]) => `${id} ${row[3]}`)),
    ...more,
  });
  return feed;
}
export const FEED = await feedOf();

export const words = (text) => ({ translation: [{ text }] });
export const during = (start, end) => [{ start: start && start / 1000, end: end && end / 1000 }];
export const off = (informedEntity, more) => ({
  alert: { effect: "NO_SERVICE", headerText: words("Strike"), informedEntity, ...more },
});

export function planner(entities, { feed = FEED, others = [] } = {}) {
  const header = { gtfsRealtimeVersion: "2.0", timestamp: NOW / 1000 };
  const entity = entities.map((one, id) => ({ id: String(id), ...one }));
  const read = async () => FeedMessage.encode(FeedMessage.fromObject({ header, entity })).finish();
  const holdings = { feeds: [{ name: "f", feed, realtime: [{ read }] }, ...others], problems: [], preparing: [] };
  const source = feedsSource({ catalogue: { current: async () => holdings }, clock: () => NOW });
  const place = (id) => source.place(id.includes(":") ? id : `f:${id}`, context);
  const board = async (stop, time = NOW, more = {}) =>
    (await source.board({ stop: await place(stop), time, arrivals: false, count: 50, ...more }, context)).value;
  const trip = async ({ ref }) => (await source.trip(ref, context)).value;
  async function plan(from, to, time = NOW, more = {}) {
    const query = { from: await place(from), to: await place(to), time, arriveBy: false, maxTransfers: 3, count: 3 };
    const { value, notes } = await source.plan({ ...query, ...more }, context);
    return { ...value, notes, rides: value.journeys.flatMap(ridesOf) };
  }
  /** The calls that each of the day's runs has lost, as "up:BC", or "up" if it is cancelled. */
  async function lost(day = "01-04") {
    const entries = [...(await board("A", at("00:00", day))).entries, ...(await board("D", at("00:00", day))).entries];
    const runs = await Promise.all(entries.map(trip));
    return runs
      .flatMap(({ ref, cancelled, calls }) => {
        const [id, closed] = [
          JSON.parse(ref.key)[1],
          calls.flatMap((call) => (call.cancelled ? call.stop.name[0] : [])),
        ];
        return cancelled ? id : closed.length > 0 ? `${id}:${closed.join("")}` : [];
      })
      .sort()
      .join(" ");
  }
  return { source, context, feeds: holdings.feeds, board, trip, plan, lost };
}

/** An update that lists a trip's whole way, as "A 08:00 C 08:40". */
export function listing(scheduleRelationship, trip, way, more = {}) {
  const stopTimeUpdate = [...way.matchAll(/(\S+) (\S+)/g)].map(([, stopId, clock]) => {
    return { stopId, arrival: { time: at(clock) / 1000 }, departure: { time: at(clock) / 1000 } };
  });
  return { tripUpdate: { trip: { ...trip, scheduleRelationship }, stopTimeUpdate, ...more } };
}
