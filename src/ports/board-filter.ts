import { lineMatcher } from "../model/line.ts";
import { modesPassing } from "../model/mode.ts";
import { nameMatcher } from "../model/names.ts";
import type { Service } from "../model/trip.ts";
import type { BoardQuery } from "./source.ts";

/** A board's filters, for a source that has to apply them itself. One that was not given lets everything through. */
export function wantedOnBoard({ line, modes, towards }: Pick<BoardQuery, "line" | "modes" | "towards">) {
  const passing = modesPassing(modes);
  return {
    line: line === undefined ? () => true : lineMatcher(line),
    mode: (service: Pick<Service, "mode">): boolean => passing.includes(service.mode),
    /** For the sign, or the name of a later stop. */
    place: towards === undefined ? (_name: string) => true : nameMatcher(towards),
  };
}
