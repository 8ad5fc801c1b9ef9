import { plainText } from "../../../lib/text.ts";
import { currentTrace } from "../../../lib/trace.ts";
import type { Reply } from "../../../ports/reply.ts";
import type { ToolReply } from "../../server/presentation.ts";
import { shapeProvenance } from "../../shapes/provenance.ts";
import { jsonReply } from "../translation.ts";
import { MAX_TRACE_LENGTH } from "./ids.ts";

/** Our names in the use cases' sentences, and this family's for the same. */
const NAMES = new Map([
  ["get_offers", "search-trains"],
  ["get_offer_terms", "get-offer-details"],
  ["start_checkout", "create-booking-session"],
  ["get_booking", "get-booking-status"],
  ["booking_url", "download_url"],
  ["`from`", "`origin`"],
  ["`to`", "`destination`"],
  ["`time`", "`date` with a time of day"],
  ["`class`", "`class_preference`"],
  ["`refundable`", "`refundable_only`"],
  ["PN- and", "ET- and"],
]);
const NAME = new RegExp([...NAMES.keys()].join("|"), "g");
/** A clause or a sentence that points to a tool which this family lacks. */
const OUT_OF_REACH = /[;,] [^.;,]*\bfind_places\b[^.]*|(?<=\.) [^.]*\b(plan|check)_journey\b[^.]*\./g;

export const reworded = (text: string): string =>
  text
    .replace(/^`time`/, "`date`")
    .replace(OUT_OF_REACH, "")
    .replace(NAME, (name) => NAMES.get(name) ?? name);

/** The caller's own, which may be anything, or else ours. */
export function traceIdOf(given: unknown, ours = currentTrace()?.id): string | undefined {
  const isText = typeof given === "string" || typeof given === "number";
  return (isText && plainText(String(given), MAX_TRACE_LENGTH)) || ours;
}

/** A tool's own part of a reply. */
export interface Content extends Pick<Reply, "notes" | "credits"> {
  fields: object;
}

export function succeeded({ fields, notes, credits }: Content, traceId: string | undefined, demo: boolean): ToolReply {
  return jsonReply({
    success: true,
    ...fields,
    ...shapeProvenance({ notes: notes.map(reworded), credits }, demo),
    trace_id: traceIdOf(traceId),
  });
}
