import { buffer } from "node:stream/consumers";
import yazl from "yazl";

/** One bus from Alpha to `terminus`, the name by which a test tells its feeds apart. */
export const smallFeed = (terminus = "Beta", { from = "20000101", until = "20991231" } = {}) => ({
  "agency.txt": "agency_name,agency_url,agency_timezone\nBuses,https://example.org,Europe/Berlin\n",
  "stops.txt": `stop_id,stop_name,stop_lat,stop_lon\nA,Alpha,51,13\nB,${terminus},51.1,13\n`,
  "routes.txt": "route_id,route_short_name,route_type\nR,1,3\n",
  "trips.txt": "route_id,service_id,trip_id\nR,S,T\n",
  "stop_times.txt":
    "trip_id,arrival_time,departure_time,stop_id,stop_sequence\nT,08:00:00,08:00:00,A,1\nT,08:20:00,08:20:00,B,2\n",
  "calendar.txt": `service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date
S,1,1,1,1,1,1,1,${from},${until}\n`,
});

export function zipped(files: Record<string, string | Buffer>): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [name, text] of Object.entries(files)) zip.addBuffer(Buffer.from(text), name);
  zip.end();
  return buffer(zip.outputStream);
}
