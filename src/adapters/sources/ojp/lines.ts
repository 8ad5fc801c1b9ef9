import { PerronError } from "../../../model/errors.ts";
import type { LineAtStop, Place } from "../../../model/place.ts";
import { HOUR } from "../../../model/time.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { Answer } from "../../../ports/reply.ts";
import type { PlaceMatch } from "../../../ports/source.ts";
import { ask, type Ojp } from "./client.ts";
import { readBoard } from "./read-board.ts";
import { stopEvents } from "./requests.ts";

/** Each costs one of the 50 requests a minute. */
const MOST_STOPS = 3;
const DEPARTURES = 40;

async function linesAt(ojp: Ojp, stop: Place, context: RequestContext): Promise<LineAtStop[] | undefined> {
  const time = Math.floor(ojp.clock() / HOUR) * HOUR;
  try {
    const question = stopEvents({ stop, time, arrivals: false, count: DEPARTURES });
    const { rows } = await ask(ojp, question, context, (delivery) => readBoard(delivery, false));
    const lines = rows.map(({ entry: { line, mode, towards } }) => ({ line, mode, towards }));
    return [...new Map(lines.map((line) => [JSON.stringify(line), line])).values()];
  } catch (error) {
    if (error instanceof PerronError) return undefined;
    throw error;
  }
}

/** The service has no list of a stop's lines, so they are taken from its departures. */
export async function withLines(
  ojp: Ojp,
  found: Answer<PlaceMatch[]>,
  context: RequestContext,
): Promise<Answer<PlaceMatch[]>> {
  const chosen = found.value.filter(({ place }) => place.kind === "stop").slice(0, MOST_STOPS);
  if (chosen.length === 0) return found;
  const value = await Promise.all(
    found.value.map(async (match) =>
      chosen.includes(match) ? { place: { ...match.place, lines: await linesAt(ojp, match.place, context) } } : match,
    ),
  );
  const note = `OJP's lines are taken from current departures, at up to ${MOST_STOPS} stops; there may be more.`;
  return { ...found, value, notes: [...(found.notes ?? []), note] };
}
