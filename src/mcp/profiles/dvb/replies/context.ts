import { idText, plainText, quoted } from "../../../../lib/text.ts";
import type { Place } from "../../../../model/place.ts";
import { isoTime } from "../../../../model/time.ts";
import type { ContextReply } from "../../../../travel/context/context.ts";
import type { Note } from "../../../notices/say.ts";
import type { SavedPlaces } from "../schemas.ts";
import type { Presented } from "../tool.ts";
import { DRESDEN_ZONE, FIELDS, type Field, SAVED_AS } from "../user-context.ts";
import { pointId } from "./fields.ts";

/** With the id, since a name may have been chosen among namesakes. */
export const savedFields = (field: Field, place: Place | undefined) => ({
  [field]: place ? plainText(place.name) : null,
  [`${field}_id`]: place && pointId(place),
});

export function presentContext({ saved: context, now, remembered }: ContextReply): Presented<typeof SavedPlaces> {
  const unset = FIELDS.filter((field) => !context[SAVED_AS[field]]);
  const isEmpty = unset.length === FIELDS.length;
  const summary = unset.length > 0 ? `Not set: ${unset.join(", ")}.` : "All three places are set.";
  return {
    ...Object.assign({}, ...FIELDS.map((field) => savedFields(field, context[SAVED_AS[field]]))),
    status: isEmpty ? "empty" : unset.length > 0 ? "partial" : "complete",
    context_available: !isEmpty,
    message: remembered ? summary : "Nothing is remembered on this connection.",
    last_updated: isoTime(now, DRESDEN_ZONE),
  };
}

export function savedNotes(field: Field, { saved: context, remembered, notes }: ContextReply): Note[] {
  const place = context[SAVED_AS[field]];
  if (!place) throw new Error("A place was saved and is not in the context.");
  const town = place.region ? ` in ${quoted(place.region)}` : "";
  const shown = `${quoted(place.name)}${town} (id ${idText(pointId(place))})`;
  const lasting = field === "location" ? " for the next hour" : "";
  const outcome = remembered ? `The ${field} is set to ${shown}${lasting}.` : `The ${field} ${shown} was not saved.`;
  return [outcome, ...notes];
}
