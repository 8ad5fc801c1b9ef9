import { plainText, quoted } from "../../../../lib/text.ts";
import { PerronError } from "../../../../model/errors.ts";
import type { LocateReply } from "../../../../travel/places/resolve-place.ts";
import { MOT_OF } from "../mots.ts";
import type { Lines } from "../schemas.ts";
import type { Presented } from "../tool.ts";

const MAX_DIRECTIONS = 200;

type Line = Presented<typeof Lines>["Lines"][number];

export function presentLines({ place: { name, lines } }: LocateReply): Presented<typeof Lines> {
  if (!lines) {
    const advice = "Call monitor_departures to see what leaves there.";
    throw new PerronError("NOT_COVERED", `No source lists the lines at ${quoted(name)} just now. ${advice}`);
  }
  const byName = new Map<string, Line>();
  for (const { line, mode, towards } of lines.slice(0, MAX_DIRECTIONS)) {
    const key = `${MOT_OF[mode]} ${line}`;
    const record = byName.get(key) ?? { Name: plainText(line), Mot: MOT_OF[mode], Directions: [] };
    if (towards) record.Directions.push({ Name: plainText(towards) });
    byName.set(key, record);
  }
  const leftOut = lines.length - MAX_DIRECTIONS;
  return {
    Name: plainText(name),
    Lines: [...byName.values()],
    notes: leftOut > 0 ? [`${leftOut} more lines or directions are left out.`] : [],
  };
}
