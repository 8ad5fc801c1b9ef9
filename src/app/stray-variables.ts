import { distance } from "fastest-levenshtein";

/** A variable that looks like ours and is no setting. */
export interface Stray {
  name: string;
  /** The setting of which it is a near miss. */
  meant?: string;
}

const OURS = /^per+on/i;
/** What Kubernetes and Docker's links add for each service whose name starts with ours. */
const OF_A_SERVICE = /_SERVICE_(HOST|PORT(_\w+)?)$|_PORT(_\d+_(TCP|UDP|SCTP)(_\w+)?)?$/;
/** In a name with this many letters after the prefix, two slips leave no doubt about what was meant. */
const LONG_NAME = 10;

export function straysIn(env: NodeJS.ProcessEnv, settings: readonly string[]): Stray[] {
  // An empty one is not set. On Windows, a name in any case is the setting itself.
  const isStray = (name: string) =>
    env[name]?.trim() && !(settings.includes(name.toUpperCase()) && env[name.toUpperCase()] === env[name]);
  return Object.keys(env)
    .filter((name) => OURS.test(name) && !OF_A_SERVICE.test(name) && isStray(name))
    .map((name) => ({ name, meant: nearMissOf(name, settings) }));
}

function nearMissOf(name: string, settings: readonly string[]): string | undefined {
  const typed = wordsOf(name);
  const near = settings.filter((setting) => isNear(typed, wordsOf(setting)));
  return near.sort((a, b) => distance(name.toUpperCase(), a) - distance(name.toUpperCase(), b))[0];
}

/** Without the prefix, and without any final S. */
const wordsOf = (name: string): string[] =>
  (name.replace(OURS, "").match(/[a-z\d]+/gi) ?? []).map((word) => word.toUpperCase().replace(/S$/, ""));

function isNear(typed: string[], real: string[]): boolean {
  const sorted = (parts: Iterable<string>) => [...parts].sort().join("");
  const [given, wanted] = [typed.join(""), real.join("")];
  const slips = Math.min(distance(given, wanted), distance(sorted(typed), sorted(real)));
  // Two letters that have changed places count as two edits.
  return slips <= (wanted.length >= LONG_NAME || sorted(given) === sorted(wanted) ? 2 : 1);
}
