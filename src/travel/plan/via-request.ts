import { quoted } from "../../lib/text.ts";
import { PerronError } from "../../model/errors.ts";
import type { Place, Position } from "../../model/place.ts";
import { isAt } from "../../model/stations.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Via } from "../../ports/source.ts";
import { resolvePlace } from "../places/resolve-place.ts";
import type { Ports } from "../ports.ts";
import type { PlanQuestion } from "./question.ts";

export async function understandVia(
  { via, stayMinutes = 0 }: PlanQuestion,
  ends: { from: Place; to: Place },
  ports: Ports,
  context: UserContext,
): Promise<Via | undefined> {
  if (via === undefined) {
    if (stayMinutes === 0) return undefined;
    throw new PerronError(
      "INVALID_INPUT",
      "`stay_minutes` was given without `via`. Give the place to stay at as `via`.",
    );
  }
  const place = await resolvePlace(via, ports, context, halfway(ends.from.position, ends.to.position));
  const end = (["from", "to"] as const).find((name) => isAt(ends[name], place));
  if (!end) return { place, stayMinutes };
  throw new PerronError(
    "INVALID_INPUT",
    `\`via\` and \`${end}\` are both at ${quoted(place.name)}. Give a place on the way, or leave \`via\` out.`,
  );
}

const halfway = (a: Position | undefined, b: Position | undefined): Position | undefined =>
  a && b ? { lat: (a.lat + b.lat) / 2, lon: (a.lon + b.lon) / 2 } : (a ?? b);
