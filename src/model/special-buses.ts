import type { Mode } from "./mode.ts";
import type { Service } from "./trip.ts";

const anyWord = (...lists: string[]) =>
  new RegExp(`(?<!\\p{L})(?:${lists.join(" ").replaceAll(" ", "|").replaceAll("_", "[ -]?")})(?!\\p{L})`, "iu");

/** A line for each family of languages. */
const REPLACEMENT = anyWord(
  "replacement bus_bridge (?:schienen|bus|bahn|tram|straßenbahn)?ersatz(?:bus|busse|verkehr|busverkehr) (?:bahn|tram)ersatz",
  String.raw`(?:trein|tram|metro)?vervang(?:end|ende|bus|ingsbus) i\.?p\.?v\.?_(?:trein|tram|metro)`,
  "(?:tåg)?ersättnings(?:buss|trafik) ersätter buss_for_(?:tog|trikk|t_bane) togbus(?:ser)? korvaavat?",
  "de_(?:substitution|remplacement) bus_relais (?:auto)?sostitutiv[oiae] sustitu(?:tiv|tori)[oa]s?",
  "servicio_alternativo servei_alternatiu de_substituição transbordare",
  "zastępcz[ay] náhradn[íá] nadomestni zamjenski (?:vonat|villamos|metró)?pótló(?:busz)?",
);
/** Only in capitals and at the start, as some are words too. */
const REPLACEMENT_CODE =
  /^(?:Bus[ -]?)?(?:SEV|EV|BEV|ZKA|NAD)(?:$|[ -]?\d|[ -](?:\p{Lu}{1,3} ?\d|\p{Lu}$))|(?<!\p{L})SEV(?!\p{L})/u;

/** The bare adjective is left out where it also names places: "Groupe Scolaire", "Szkolna". */
const SCHOOL = anyWord(
  "school_(?:bus|service|route|lijn) schools?_only scholieren(?:lijn|bus) schul(?:bus|verkehr|linie|fahrt)",
  "schüler(?:bus|verkehr|linie) skole?(?:buss?|skjuts|skyss|rute|linje) koulu(?:bussi|linja|laislinja)",
  "(?:^|(?:bus|car|ligne|service|circuit|transport|desserte|navette)s?_)scolaires? scuolabus",
  "(?:bus|corsa|linea|servizio|trasporto)_scolastic[oa] (?:bus|autobús|l[ií]nea|linha|ruta|servicio|transporte)_escolar",
  "(?:autobus|linia|kurs)_szkoln[ay] gimbus škol(?:ní|ský|ská)_(?:autobus|linka|spoj) iskola(?:busz|járat)",
);

/** What is replaced may be only a stop: "fermata sostitutiva", "SEV-Haltestelle". */
const STOP = anyWord("stop halte haltestelle hst arrêt fermata parada paragem przystanek zastávka pysäkki");

const TRAM = /tram|stra(?:ss|ß)enbahn|villamos|trikk|spårv|raitio/i;
const METRO = /metr[oó](?!p[oó]l)|métro|u-bahn|t-bane|(?<!\p{L})U ?\d/iu;

const ROUTE_TYPES = { school: [712, 713], replacement: [714] };

type SpecialBus = Pick<Service, "replaces" | "railwayBus" | "school" | "trolleybus">;

/** What a bus may be said to replace. */
export const knownToReplace = ({ replaces, railwayBus }: SpecialBus): Service["replaces"] =>
  railwayBus ? undefined : replaces;

export const isTrolleybus = (routeType: number): boolean => routeType === 11 || routeType === 800;

const saysReplacement = (name: string): boolean =>
  (REPLACEMENT_CODE.test(name) || REPLACEMENT.test(name)) && !STOP.test(name);

/** Whether a text says what kind of bus it is, and nothing else. */
export const isKindOfBus = (text: string): boolean =>
  [REPLACEMENT_CODE, REPLACEMENT, SCHOOL].some(
    (kind) => kind.test(text) && /^(?:[^\p{L}]|rail|bus|service|servizio|car)*$/iu.test(text.replace(kind, "")),
  );

interface Evidence {
  /** Of its line and trip, and its sign. */
  names: readonly (string | undefined)[];
  /** GTFS's, where the source has it. */
  routeType?: number;
  /** What the source states outright. */
  stated?: keyof typeof ROUTE_TYPES;
  /** A railway runs it among its trains, which may be all year round. */
  ofRailway?: boolean;
  /** What a replacement stands in for where its names do not tell. */
  usually?: Service["replaces"];
}

/** Whether a bus replaces a train or a tram, takes pupils to school, or is a trolleybus. */
export function specialBus(
  mode: Mode,
  { names, routeType = 0, stated, ofRailway, usually = "rail" }: Evidence,
): SpecialBus {
  if (mode !== "bus" && mode !== "coach") return {};
  const is = (kind: keyof typeof ROUTE_TYPES, says: (name: string) => boolean) =>
    stated === kind || ROUTE_TYPES[kind].includes(routeType) || names.some((name) => name && says(name));
  if (is("replacement", saysReplacement)) {
    // Any other name may hold a stop such as "Metro Trocka".
    const telling = names.filter((name, at) => name && (at === 0 || saysReplacement(name))).join(" ");
    return { replaces: TRAM.test(telling) ? "tram" : METRO.test(telling) ? "metro" : usually };
  }
  if (ofRailway) return { replaces: "rail", railwayBus: true };
  if (is("school", (name) => SCHOOL.test(name))) return { school: true };
  return isTrolleybus(routeType) ? { trolleybus: true } : {};
}
