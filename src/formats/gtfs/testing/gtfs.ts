import { stringAt } from "../../../timetable/strings.ts";
import { importFeed } from "../import-feed.ts";

export const WEEK = "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date";
export const STOP_TIMES = "trip_id,arrival_time,departure_time,stop_id,stop_sequence";

/** Stop times from lines such as "T1 A 08:00 B 08:10". */
export function stopTimes(...trips) {
  const rows = trips.flatMap((line) => {
    const [trip, ...words] = line.split(" ");
    return words.flatMap((stop, at) => {
      const time = words[at + 1] === "-" ? "" : `${words[at + 1]}:00`;
      return at % 2 ? [] : [`${trip},${time},${time},${stop},${at / 2 + 1}`];
    });
  });
  return [STOP_TIMES, ...rows].join("\n");
}

export const CLEAN = {
  "agency.txt": "agency_id,agency_name,agency_timezone\nX,Südbahn,Europe/Vienna",
  "stops.txt":
    "stop_id,stop_name,stop_lat,stop_lon\nA,Mödling,48.1,16.5\nB,Baden,48.2,16.5\nC,Vöslau,48.5,16.5\nD,Dorf,48.6,16.5",
  "routes.txt": "route_id,route_short_name,route_type\nR,1,2",
  "calendar.txt": `${WEEK}\nS,1,1,1,1,1,0,0,20270104,20270131`,
  "trips.txt": "route_id,service_id,trip_id\nR,S,T1",
  "stop_times.txt": stopTimes("T1 A 08:00 B 08:10 C 08:40"),
};

export const importWith = (files) => importFeed({ ...CLEAN, ...files });

export const column = (strings) => Array.from(strings.start.subarray(1), (_, at) => stringAt(strings, at));

export const reasons = (report) => report.skipped.map(({ file, reason, count }) => `${count} ${file}: ${reason}`);

/** Each run of a trip, as "A 08:00 B 08:10". */
export function runsOf({ timetable, trips, stops }, tripId) {
  const trip = column(trips.id).indexOf(tripId);
  const pattern = timetable.tripPattern[trip];
  const nodes = timetable.callNode.subarray(timetable.callStart[pattern], timetable.callStart[pattern + 1]);
  const clock = (seconds) =>
    [seconds / 3600, (seconds / 60) % 60].map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
  return [...timetable.slotTrip.keys()]
    .filter((slot) => timetable.slotTrip[slot] === trip)
    .map((slot) =>
      Array.from(nodes, (node, at) => {
        const departure = timetable.slotTime[slot] + timetable.times[timetable.slotProfile[slot] + 2 * at + 1];
        return `${stringAt(stops.id, timetable.nodeStop[node])} ${clock(departure)}`;
      }).join(" "),
    );
}
