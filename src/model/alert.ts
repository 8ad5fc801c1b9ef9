import { decodeHTMLStrict } from "entities/decode";
import { nth } from "../lib/nth.ts";
import { plainText } from "../lib/text.ts";
import { isTrain } from "./mode.ts";
import { shortened } from "./shortened.ts";
import { type Alert, type Call, lastMoment, type Service } from "./trip.ts";

/* How an alert reads and when it stops a vehicle, whichever source it comes from. */

export const NO_SERVICE = "no_service";

const MAX_TITLE_LENGTH = 300;
const MAX_TEXT_LENGTH = 1000;
/** A web page is mostly markup. */
const MAX_HTML_LENGTH = 50_000;

const UNSHOWN = /<(style|script)\b.*?(?:<\/\1>|$)|<!--.*?(?:-->|$)/gis;
const WITHIN_A_LINE = /<\/?(?:a|b|i|u|em|strong|span|font|sup|sub)(?:\s[^<>]*)?>/gi;
const PARAGRAPH = /<\/?(?:p|div|li|tr|h[1-6])(?:\s[^<>]*)?>/i;
const LINK =
  /<a\s(?:[^<>]*\s)?href\s*=\s*(?:(["'])\s*(https?:\/\/[^\s"<>]{1,500}?)\s*\1|(https?:\/\/[^\s"'<>]{1,500})[\s>])/i;

const shownOf = (html: string | null | undefined): string =>
  decodeHTMLStrict(decodeHTMLStrict(html?.slice(0, MAX_HTML_LENGTH) ?? "")).replace(UNSHOWN, " ");

/** Plain words from what may be pasted from a web page, at times escaped twice over. Markup made by entities goes too. */
export function alertWords(html: string | null | undefined, maxLength = MAX_TEXT_LENGTH): string {
  const paragraphs = shownOf(html).replace(WITHIN_A_LINE, "").split(PARAGRAPH);
  return inOneLine(
    paragraphs.map((paragraph) => plainText(paragraph, MAX_HTML_LENGTH)),
    maxLength,
  );
}

/** The first web address that the words lose with their markup. */
export const linkIn = (...html: (string | null | undefined)[]): string | undefined =>
  html.map((part) => LINK.exec(shownOf(part))?.slice(2).join("")).find((link) => link && URL.canParse(link));

/** Paragraphs stay apart as sentences do. */
export function inOneLine(paragraphs: readonly (string | undefined)[], maxLength = MAX_TEXT_LENGTH): string {
  const sentences = paragraphs
    .filter((paragraph): paragraph is string => Boolean(paragraph))
    .map((paragraph, at, all) => (at === all.length - 1 || /[.!?:;,…]$/.test(paragraph) ? paragraph : `${paragraph}.`));
  return shortened(sentences.join(" "), maxLength);
}

/** An alert's fields in GTFS-Realtime, in one language. */
export type Published = Partial<
  Record<"header" | "description" | "effectDetail" | "causeDetail" | "effect" | "cause", string | null>
>;

const stated = (code: string | null | undefined): string | undefined =>
  (typeof code === "string" && !/^(?:UNKNOWN|OTHER)_/.test(code) && plainText(code, 40).toLowerCase()) || undefined;

/** Undefined if it says nothing at all. */
export function wordedAlert(published: Published): Pick<Alert, "title" | "text" | "effect" | "url"> | undefined {
  const { header, description, effectDetail, causeDetail } = published;
  const parts = [header, description, effectDetail, causeDetail]
    .map((part) => alertWords(part))
    .filter((part, at, all) => part && !all.slice(0, at).some((before) => before.includes(part)));
  const effect = stated(published.effect);
  const heading = parts[0] ?? (effect ?? stated(published.cause))?.replaceAll("_", " ");
  if (!heading) return undefined;
  const title = shortened(heading, MAX_TITLE_LENGTH);
  // What is out of service then is the lift, and the effect would read as if it were the trains.
  const isMisleading = effect === NO_SERVICE && FACILITY.test(`${title} ${alertWords(effectDetail)}`);
  return {
    title,
    text: inOneLine(parts.slice(title === heading ? 1 : 0)) || undefined,
    effect: isMisleading ? undefined : effect,
    url: linkIn(header, description, effectDetail, causeDetail),
  };
}

const anyOf = (words: string[], followedBy = String.raw`(?!\p{L})`) =>
  new RegExp(String.raw`(?<!\p{L})(?:${words.join("|")})${followedBy}`, "iu");

/** The parts of a station whose closure stops no vehicle. */
const FACILITY = anyOf([
  "lifts?|elevators?|escalators?|stairs|entrances?|exits?|toilets?|ticket (?:office|machine)s?|car park|step.free",
  String.raw`\p{L}*aufz[uü]g\p{L}*|fahrst[uü]hle?|\p{L}*treppen?|\p{L}*(?:ein|aus|zu)g[aä]nge?|toiletten?|reisezentrum`,
  "ascenseurs?|escaliers?|accès|entrées?|sorties?|toilettes|guichets?",
  "ascensor(?:e|i|es)?|scal[ae] mobil[ei]|ingress[oi]|access?[oi]s?|uscit[ae]|biglietteria|escaleras?|elevador(?:es)?",
  "liften|roltrap(?:pen)?|(?:in|uit)gang|hiss(?:en|i)?|heis(?:en)?|rulltrappan?|elevatoren",
  String.raw`wind[ay]|wejście|výtah\p{L}*|eskalátor\p{L}*|asansör\p{L}*|merdiven\p{L}*`,
]);

/** Before a place, but not before a time. */
const BETWEEN = anyOf(["between|zwischen|entre|tra|tussen|mell[aeo][nm]|(?:po)?między|mezi"], String.raw` \p{L}`);
const STOP = anyOf([String.raw`stops?|\p{L}*haltestellen?|halt|haltes?|arrêts?|fermat[ae]|paradas?`]);
/** How words begin that say so of a stop. Without one, a strike may "stop" all trains. */
const UNSERVED = anyOf(
  [
    "not (?:serv|stop)|clos|skip|entf[aä]ll|gesperrt|aufgehoben|bedient|supprim|desserv|fermé|soppress|sospes|suprimid|anulad|verval",
  ],
  "",
);

// Publishers name a whole line for what befalls a stretch or a stop of it, and only their words tell.

export const speaksOfStretch = (words: string): boolean => BETWEEN.test(words);

export const speaksOfStop = (words: string): boolean => STOP.test(words) && UNSERVED.test(words);

const STEP_FREE = anyOf([
  String.raw`lifts?|elevators?|step.free|wheelchairs?|\p{L}*lift(?:störung)?|\p{L}*aufz[uü]g\p{L}*|stufenfrei\p{L}*`,
  "ascenseurs?|de plain-pied|ascensor[ei]|senza gradini",
]);

export const speaksOfAccess = ({ title, text = "" }: Alert): boolean => STEP_FREE.test(`${title} ${text}`);

/** As in `Frankfurt: Busse 52, 87 - Haltestelle verlegt`, but not in `Closed, take bus 52`. */
const HEADED_BY_BUSES = /^(?:[^:]{1,40}: )?(?:auto)?bus(?:se|es|sen| ?lines?|linien?| routes?)? \p{L}{0,2}\d/iu;
const RAIL = anyOf([
  String.raw`trains?|rail\p{L}*|trams?|metro|métro|subway|replac\p{L}*|instead`,
  String.raw`\p{L}*z[uü]g(?:e|en|verkehr)?|\p{L}*bahn(?:en|verkehr)?|\p{L}*ersatz\p{L}*|ersetz\p{L}*|(?:an)?statt|sev`,
  String.raw`remplac\p{L}*|substitution|tren(?:[oi]|es)?|sostitu\p{L}*|sustitu\p{L}*|trein(?:en)?|vervang\p{L}*|tåg|tog`,
]);

/** Whether a stop's alert is plainly about bus lines, and so nothing to a vehicle on rails that calls there. */
export function isForBusesOnly({ title, text = "" }: Alert, { mode, line }: Pick<Service, "mode" | "line">): boolean {
  const words = `${title} ${text}`;
  const isOnRails = isTrain(mode) || mode === "metro" || mode === "tram";
  const namesLine = words.replaceAll(" ", "").includes(line.replaceAll(" ", ""));
  return isOnRails && HEADED_BY_BUSES.test(title) && !RAIL.test(words) && !namesLine;
}

/**
 * Whether an alert that has cancelled nothing of a run may yet stop the ride between two of its calls. Its words tell of
 * a stretch that is not plainly elsewhere, or of a stop where the ride begins or ends.
 */
export function mayStop(alert: Alert, calls: readonly Call[], board: number, alight: number): boolean {
  const { effect, stops, title, text = "", from = -Infinity, until = Infinity } = alert;
  const [leaves = -Infinity, arrives = Infinity] = [board, alight].map((at) => lastMoment(nth(calls, at))?.planned);
  // A stop's notice may say that it is closed in words alone.
  const closesStop = effect === undefined && stops && speaksOfStop(title) && !FACILITY.test(title);
  const isInForce = (effect === NO_SERVICE || closesStop) && from < arrives && until > leaves;
  if (!isInForce || calls.some(({ cancelled }) => cancelled)) return false;
  const words = speaksOfStretch(title) || speaksOfStop(title) ? title : `${title} ${text}`;
  const named = calls.flatMap(({ stop }, at) => (words.toLowerCase().includes(stop.name.toLowerCase()) ? at : []));
  if (speaksOfStretch(words)) return named.length < 2 || (nth(named, 0) < alight && nth(named, -1) > board);
  return speaksOfStop(words) && (named.includes(board) || named.includes(alight));
}

/** Without its end. */
export interface Period {
  start: number;
  end: number;
}

/**
 * Whether a call takes place in a period of no service, by its planned times. A vehicle that gets in as the period
 * starts or leaves as it ends still calls. A run's first call has no arrival, and its last no departure.
 */
export function callsWithin({ start, end }: Period, arrival: number | undefined, departure: number | undefined) {
  if (departure === undefined) return arrival !== undefined && arrival > start && arrival < end;
  return (arrival ?? departure) >= start && departure < end;
}
