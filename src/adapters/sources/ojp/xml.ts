import { decodeHTMLStrict } from "entities/decode";
import { Tokenizer } from "htmlparser2";
import * as z from "zod/v4";
import { plainText } from "../../../lib/text.ts";
import { alertWords, linkIn } from "../../../model/alert.ts";

/** Nothing reads these, and they are most of a reply. Cutting them out costs far less than parsing them. */
const UNREAD = [
  ...["PrivateCode", "TopographicPlaceRef", "Order", "Id", "Importance", "EmissionCO2", "OperatingDays"],
  ...["JourneyTrack", "LegTrack", "PathGuidance", "PointOfInterestCategory", "ConventionalModeOfOperation"],
  ...["siri:LineRef", "siri:DirectionRef", "OriginStopPointRef", "DestinationStopPointRef"],
].join("|");
/** Gives up at the next tag of the same name, so that unclosed ones cost no more than one pass. */
const UNREAD_ELEMENT = new RegExp(String.raw`<(${UNREAD})>[^<]*(?:<(?!/?\1>)[^<]*)*</\1>`, "g");
const SOLE_TEXT = /<(\w+)><Text\b[^<>]*>([^<]*)<\/Text><\/\1>/g;

/** A reply is some fifteen deep. */
const MAX_DEPTH = 100;

type Children = Record<string, unknown>;

const ignore = () => {};
const IGNORED = {
  onattribname: ignore,
  onattribdata: ignore,
  onattribentity: ignore,
  onattribend: ignore,
  onopentagend: ignore,
  oncomment: ignore,
  ondeclaration: ignore,
  onprocessinginstruction: ignore,
  ontextentity: ignore,
};

/**
 * An element is its children by name, or else its text. Those that share a name make a list. Only the library's
 * tokenizer is used, as its parser makes the best of tags that do not match, which would lose results unnoticed.
 */
function treeOf(xml: string): Children | undefined {
  const tags: string[] = [];
  const open: (Children | undefined)[] = [undefined];
  let text = "";

  function close(tag: string | undefined): void {
    if (tag === undefined || tag !== tags.pop()) throw new Error("Tags do not match.");
    const name = tag.slice(tag.indexOf(":") + 1);
    if (name in Object.prototype) throw new Error("An element has a reserved name.");
    const value = open.pop() ?? text.trim();
    const siblings = open.pop() ?? {};
    open.push(siblings);
    const before = siblings[name];
    if (Array.isArray(before)) before.push(value);
    else siblings[name] = before === undefined ? value : [before, value];
  }

  const tokenizer = new Tokenizer(
    { xmlMode: true, decodeEntities: false },
    {
      ...IGNORED,
      onopentagname(start, end) {
        if (tags.push(xml.slice(start, end)) > MAX_DEPTH) throw new Error("Elements are nested too deeply.");
        open.push(undefined);
        text = "";
      },
      ontext(start, end) {
        const part = xml.slice(start, end);
        // Some notices have HTML's entities.
        text += part.includes("&") ? decodeHTMLStrict(part) : part;
      },
      oncdata(start, end, closing) {
        text += xml.slice(start, end - closing);
      },
      onclosetag: (start, end) => close(xml.slice(start, end)),
      onselfclosingtag: () => close(tags.at(-1)),
      onend() {
        if (tags.length > 0) throw new Error("An element is not closed.");
      },
    },
  );
  tokenizer.write(xml);
  tokenizer.end();
  return open[0];
}

/** A reply by local names, without attributes, and with every value a string. */
export function parseReply(xml: string): unknown {
  if (/<!(?:DOCTYPE|ENTITY)/i.test(xml)) throw new Error("A document type could define entities.");
  if (!/<\/(?:\w+:)?OJP>$/.test(xml.trimEnd().slice(-40))) throw new Error("Not a whole OJP document.");
  return treeOf(xml.replace(/>\s+</g, "><").replace(UNREAD_ELEMENT, "").replace(SOLE_TEXT, "<$1>$2</$1>"));
}

const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());

/** An element that may occur any number of times. */
export const many = <T extends z.ZodType>(item: T) => z.preprocess(listOf, z.array(item)).default([]);

/** An element with children, which parses as an empty string when it has none. */
export const group = <T extends z.ZodRawShape>(shape: T) =>
  z.preprocess((value) => (value === "" ? {} : value), z.object(shape));

/** Text, bare or in `Text` children. Of several languages, the first is the one asked for. */
function firstText(value: unknown): unknown {
  const first = Array.isArray(value) ? value[0] : value;
  return first && typeof first === "object" && "Text" in first ? firstText(first.Text) : first;
}
const RawText = z.preprocess(firstText, z.string());

export const Text = RawText.transform((text) => plainText(text));
export const AlertText = RawText.transform((html) => ({ words: alertWords(html, 600), link: linkIn(html) }));
export const Flag = z
  .string()
  .transform((value) => value === "true" || value === "1" || undefined)
  .optional();
export const Time = z.iso.datetime({ offset: true }).transform(Date.parse);

const DURATION = /^P(?=.*\d)(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;
/** In milliseconds. */
export const Duration = z
  .string()
  .regex(DURATION)
  .transform((text) => {
    const [, days = 0, hours = 0, minutes = 0, seconds = 0] = DURATION.exec(text) ?? [];
    return (((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
  });
