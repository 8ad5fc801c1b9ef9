import { plainText } from "../../../../lib/text.ts";
import { SPARE_MINUTES } from "../../../../model/connection.ts";
import type { HubChange, HubReply } from "../../../../travel/compare/hub-changes.ts";
import { shapeDeparture } from "../../../shapes/departure.ts";

const DIFFICULTIES = { ample: "easy", fair: "moderate", tight: "difficult", impossible: "difficult" };

const METHOD =
  "transferTime runs from arrival to departure, on expected times where there are any. walkingTime is what the change " +
  `needs, by the timetable or by rule of thumb, and was not measured. A change is difficult with under ${SPARE_MINUTES} minutes to ` +
  "spare and easy with 8 or more. Whether it is step-free is not known.";

const SEVERAL =
  "totalTransferTime and difficulty are those of the first transfer. Find the traveller's own by its lines.";

export function presentTransfers(reply: HubReply) {
  const transfers = reply.changes.map((change) => shapeTransfer(change, reply));
  return {
    station: plainText(reply.stop.name),
    totalTransferTime: transfers[0]?.possible ? transfers[0].transferTime : undefined,
    difficulty: transfers[0]?.difficulty,
    transfers,
    method: METHOD,
    notes: transfers.length > 1 ? [SEVERAL] : [],
  };
}

function shapeTransfer(
  { from, to, minutes, neededMinutes, origin, status, margin }: HubChange,
  { stop, now }: HubReply,
) {
  const [arriving, leaving] = [shapeDeparture(from, stop, now), shapeDeparture(to, stop, now)];
  const vehicle = (ours: typeof arriving) => ({
    line: ours.line,
    stop: ours.stop?.name,
    platform: ours.platform,
    status: ours.status,
    expected: ours.expected,
    journeyId: ours.trip_id,
  });
  return {
    from: { ...vehicle(arriving), origin: arriving.from, arrival: arriving.time },
    to: { ...vehicle(leaving), destination: leaving.towards, departure: leaving.time },
    possible: margin !== "impossible",
    status,
    difficulty: DIFFICULTIES[margin],
    transferTime: minutes,
    walkingTime: neededMinutes,
    walkingTimeBasis: origin === "source" ? "timetable" : "rule of thumb",
  };
}
