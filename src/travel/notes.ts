import { quoted } from "../lib/text.ts";
import { MODES, type Mode, modesPassing, TRAIN_MODES } from "../model/mode.ts";
import type { Service } from "../model/trip.ts";
import type { BoardQuery, JourneyFilters } from "../ports/source.ts";

type Filters = JourneyFilters & Pick<BoardQuery, "line" | "towards">;

const MAX_LINES_NAMED = 5;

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
