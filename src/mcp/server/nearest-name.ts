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
    .map((name) => ({ name, distance: editDistance(words.join("_"), name) }))
    .sort((a, b) => a.distance - b.distance);
  const slip = ranked.find(({ distance }) => distance <= 1);
  const meant = words.flatMap((word) => OTHER_WORDS.get(word) ?? []).find((name) => names.includes(name));
  const sharesWord = ranked.find(({ name }) => name.split("_").some((word) => words.includes(word)));
  return slip?.name ?? meant ?? sharesWord?.name ?? ranked[0]?.name;
}

/** Levenshtein's. */
function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (const [row, letter] of [...a].entries()) {
    let left = row + 1;
    let diagonal = row;
    above = above.map((up, column) => {
      if (column > 0) left = Math.min(left + 1, up + 1, diagonal + (letter === b[column - 1] ? 0 : 1));
      diagonal = up;
      return left;
    });
  }
  return above[b.length] ?? 0;
}
