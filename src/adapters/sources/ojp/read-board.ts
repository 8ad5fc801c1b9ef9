import * as z from "zod/v4";
import type { BoardEntry } from "../../../model/trip.ts";
import { rowsOf } from "../../http/lenient.ts";
import { CallXml, toCall } from "./read-call.ts";
import { toContext } from "./read-context.ts";
import { ServiceXml, toService } from "./read-service.ts";
import { Flag, group, many, Text } from "./xml.ts";

export interface StopEvent {
  entry: BoardEntry;
  /** What `towards` can match: the sign and later stops, or on an arrival board the origin and earlier ones. */
  reaches: string[];
}

const OtherCalls = many(z.object({ CallAtStop: z.object({ StopPointName: Text, NotServicedStop: Flag }) }));
const Result = z.object({
  StopEvent: z.object({
    PreviousCall: OtherCalls,
    ThisCall: z.object({ CallAtStop: CallXml }),
    OnwardCall: OtherCalls,
    Service: ServiceXml,
  }),
});
const Delivery = group({ StopEventResponseContext: z.unknown().optional(), StopEventResult: many(z.unknown()) });

export function readBoard(xml: unknown, arrivals: boolean) {
  const delivery = Delivery.parse(xml);
  const context = toContext(delivery.StopEventResponseContext);
  const events = rowsOf(delivery.StopEventResult, (row): StopEvent => {
    const { PreviousCall, ThisCall, OnwardCall, Service } = Result.parse(row).StopEvent;
    const call = toCall(ThisCall.CallAtStop, context);
    const moment = arrivals ? call.arrival : call.departure;
    if (!moment) throw new Error("A row needs its time.");
    const origin = arrivals && Service.OriginText !== "n/a" ? Service.OriginText : undefined;
    const others = (arrivals ? PreviousCall : OnwardCall).map((other) => other.CallAtStop);
    const entry = { ...toService(Service, context, [ThisCall.CallAtStop]), call, moment, origin };
    // A cancelled row keeps its place on the board; a run cut short must not promise the stops that it drops.
    const served = others.filter((other) => !other.NotServicedStop || entry.cancelled || call.cancelled);
    const isCutShort = served.at(arrivals ? 0 : -1) !== others.at(arrivals ? 0 : -1);
    const sign = arrivals ? origin : entry.towards;
    return { entry, reaches: [...served.map((other) => other.StopPointName), ...(sign && !isCutShort ? [sign] : [])] };
  });
  return { ...events, situations: [...context.situations.values()] };
}
