import * as z from "zod/v4";
import type { Trip } from "../../../model/trip.ts";
import { rowsOf } from "../../http/lenient.ts";
import { CallXml, toCall } from "./read-call.ts";
import { toContext } from "./read-context.ts";
import { ServiceXml, toService } from "./read-service.ts";
import { group, many } from "./xml.ts";

const Result = z.object({ PreviousCall: many(z.unknown()), OnwardCall: many(z.unknown()), Service: ServiceXml });
const Delivery = group({ TripInfoResponseContext: z.unknown().optional(), TripInfoResult: z.unknown().optional() });

export function readTrip(xml: unknown): { trip?: Trip; unreadable: number } {
  const delivery = Delivery.parse(xml);
  if (!delivery.TripInfoResult) return { unreadable: 0 };
  const { PreviousCall, OnwardCall, Service } = Result.parse(delivery.TripInfoResult);
  const context = toContext(delivery.TripInfoResponseContext);
  const { rows: calls, unreadable } = rowsOf([...PreviousCall, ...OnwardCall], (call) =>
    toCall(CallXml.parse(call), context),
  );
  if (calls.length === 0) throw new Error("A run needs calls.");

  const trip: Trip = { ...toService(Service, context, []), calls };
  const end = calls.findLast((call) => !call.cancelled);
  if (!end) trip.cancelled = true;
  else if (end !== calls.at(-1)) Object.assign(trip, { towards: end.stop.name, plannedTowards: trip.towards });
  return { trip, unreadable };
}
