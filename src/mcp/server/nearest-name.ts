import { distance } from "fastest-levenshtein";

/** What other planners call our arguments, where spelling is no guide. The first that the tool has is meant. */
const OTHER_WORDS = new Map([
  ["origin", ["from", "stop"]],
  ["start", ["from"]],
  ["destination", ["to", "towards"]],
  ["direction", ["towards"]],
  ["station", ["stop", "query"]],
  ["name", ["query", "stop"]],
  ["date", ["time"]],
  ["when", ["time"]],
  ["departure", ["time"]],
  ["arrival", ["arrive_by", "arrivals"]],
  ["changes", ["max_transfers"]],
  ["count", ["limit"]],
  ["results", ["limit"]],
  ["route", ["line"]],
  ["train", ["line"]],
  ["lat", ["near"]],
  ["lon", ["near"]],
]);

/** The one of `names` that a caller most likely meant by `given`. */
export function nearestName(given: string, names: readonly string[]): string | undefined {
  const words = given
    .slice(0, 40)
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .split(/[^a-z]+/);
  const ranked = names
    .map((name) => ({ name, edits: distance(words.join("_"), name) }))
    .sort((a, b) => a.edits - b.edits);
  const slip = ranked.find(({ edits }) => edits <= 1);
  const meant = words.flatMap((word) => OTHER_WORDS.get(word) ?? []).find((name) => names.includes(name));
  const sharesWord = ranked.find(({ name }) => name.split("_").some((word) => words.includes(word)));
  return slip?.name ?? meant ?? sharesWord?.name ?? ranked[0]?.name;
}
