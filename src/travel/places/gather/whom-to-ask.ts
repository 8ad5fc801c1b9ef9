import type { Position } from "../../../model/place.ts";
import type { Gazetteer, Named } from "../../../ports/gazetteer.ts";
import type { Source } from "../../../ports/source.ts";
import type { Ports } from "../../ports.ts";
import { type Phrase, phraseOf, splits } from "../phrase.ts";
import { byReach, FAMOUS, reaches } from "./services.ts";

/** An address sets its town apart with a comma or a postcode. */
const SEPARATOR = /[,;()]|\b(?:[A-Z]{1,2}-)?\d{4,5}\b/u;

/**
 * The services to ask for a name: those that cover where it probably is, and those to try if these lack it. One that
 * cannot cover the city of an address is neither. `isAnchored` says that `about` is where the traveller is or goes.
 */
export async function whomToAsk(
  services: readonly Source[],
  phrase: Phrase,
  { about, isAnchored }: { about?: Position; isAnchored: boolean },
  ports: Ports,
): Promise<{ inside: Source[]; outside: Source[] }> {
  if (services.length === 0) return { inside: [], outside: [] };
  const parts = phrase.text.split(SEPARATOR).filter((part) => part.trim());
  const ends = splits(phrase).map(({ where }) => where);
  const stated = await townsAmong(parts.length > 1 ? parts.map((part) => phraseOf(part.trim())) : [], ports.gazetteer);
  const towns = [...stated, ...(await townsAmong(ends, ports.gazetteer))];
  const covering: Source[] = [];
  for (const source of services) {
    const reached = await Promise.all(towns.map(({ place }) => reaches(source, place.position, ports)));
    if (reached.includes(true)) covering.push(source);
  }

  // A village that the gazetteer lacks may share a small town's name, and a café may be called after a city.
  const hasCity = towns.some(isCity);
  const isCertain = stated.some(isCity) || (hasCity && covering.length > 0 && /\d/.test(phrase.text));
  const isLikely = !isAnchored && (hasCity || stated.length > 0);
  if (!isCertain && !isLikely) return byReach(services, about, ports);
  const { inside, outside } = await byReach(covering, about, ports);
  const others = isCertain ? [] : services.filter((source) => !covering.includes(source));
  return { inside, outside: [...outside, ...others] };
}

const isCity = ({ size, naming }: Named): boolean => size >= FAMOUS && naming !== "rare";

async function townsAmong(phrases: Phrase[], gazetteer: Gazetteer): Promise<Named[]> {
  const named = await Promise.all(phrases.filter(({ isVague }) => !isVague).map(({ text }) => gazetteer.named(text)));
  return named.flat().filter(({ place }) => place.kind === "city");
}
