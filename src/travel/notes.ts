import { quoted } from "../lib/text.ts";
import { type Journey, ridesOf } from "../model/journey.ts";
import { MODES, type Mode, modesPassing, TRAIN_MODES } from "../model/mode.ts";
import { HOUR, localDay } from "../model/time.ts";
import { actual, type Service } from "../model/trip.ts";
import type { BoardQuery, JourneyFilters } from "../ports/source.ts";
import { wallTime } from "./time/when.ts";

type Filters = JourneyFilters & Pick<BoardQuery, "line" | "towards">;

const MAX_LINES_NAMED = 5;

const LONG_WAIT = HOUR;
/** From midnight until then, many stations are locked. */
const NIGHT_ENDS = "05:00";

/** Says which services passed a filter only because the data is silent on what it asks. */
export function unknownsLetThrough(services: readonly Service[], { modes, wheelchair, bike }: Filters): string[] {
  const notes: string[] = [];
  const note = (isUnknown: (service: Service) => boolean, sentence: (lines: string) => string) => {
    const lines = [...new Set(services.filter(isUnknown).map((service) => quoted(service.line, 30)))];
    const more = lines.length > MAX_LINES_NAMED ? " and others" : "";
    if (lines.length > 0) notes.push(sentence(lines.slice(0, MAX_LINES_NAMED).join(", ") + more));
  };
  if (!allowsEveryTrain(modes)) {
    note(
      (service) => service.mode === "rail",
      (lines) => `The data does not say what kind of train runs as ${lines}, so it may not match \`modes\`.`,
    );
  }
  if (wheelchair) {
    note(
      (service) => (service.wheelchair ?? "unknown") === "unknown",
      (lines) => `Wheelchair access is unknown on ${lines}. Check with the operator.`,
    );
  }
  if (bike) {
    note(
      (service) => (service.bike ?? "unknown") === "unknown",
      (lines) => `Whether bikes are carried is unknown on ${lines}. Check with the operator.`,
    );
  }
  return notes;
}

function allowsEveryTrain(modes: Mode[] | undefined): boolean {
  const passing = modesPassing(modes);
  return TRAIN_MODES.every((mode) => passing.includes(mode));
}

/** The filters of a search that found nothing, to end its sentence: ", with `modes` tram, `bike`". */
export function withFilters(filters: Filters): string {
  const { modes, maxTransfers, minTransferMinutes, wheelchair, bike, passes, line, towards } = filters;
  const named = [
    line && `\`line\` ${quoted(line, 40)}`,
    towards && `\`towards\` ${quoted(towards, 60)}`,
    modes?.length && `\`modes\` ${MODES.filter((mode) => modes.includes(mode)).join(" or ")}`,
    maxTransfers !== undefined && `\`max_transfers\` ${maxTransfers}`,
    minTransferMinutes && `\`min_transfer_minutes\` ${minTransferMinutes}`,
    wheelchair && "`wheelchair`",
    bike && "`bike`",
    passes?.length && `\`passes\` ${passes.join(" and ")}`,
  ].filter(Boolean);
  return named.length > 0 ? `, with ${named.join(", ")}` : "";
}

/** Warns of each long change that falls in the small hours. It may be the only way, so the journey stays on offer. */
export function nightWaits(journeys: readonly Journey[]): string[] {
  const notes = journeys.map(ridesOf).flatMap((rides) =>
    rides.flatMap(({ from: { stop, departure }, stayAboard }, index) => {
      const before = rides[index - 1];
      if (!before || stayAboard) return [];
      const [start, end] = [actual(before.to.arrival), actual(departure)];
      const [since, until] = [wallTime(start, stop.zone), wallTime(end, stop.zone)];
      const isAtNight = since.slice(-5) < NIGHT_ENDS || localDay(start, stop.zone) < localDay(end, stop.zone);
      if (end - start < LONG_WAIT || !isAtNight) return [];
      return `A change at ${quoted(stop.name)} means waiting at night, from ${since} to ${until}. The station may be closed.`;
    }),
  );
  return [...new Set(notes)];
}
