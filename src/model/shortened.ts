import { nth } from "../lib/nth.ts";
import { plainText } from "../lib/text.ts";

/* An operator ends a notice with whom to ask, so a cut at a fixed length loses just what one acts on. */

const MAX_READ = 10_000;
const GAP = "…";

/** Not after an ordinal or an abbreviation, as in `3. März`, `St. Gallen` and `bzw. Ulm`. */
const BETWEEN_SENTENCES =
  /(?<=[.!?…])(?<!(?:^|[ .(])(?:\d{1,2}|\p{L}|\p{Lu}\p{Ll}{1,2}|bzw|ca|ggf|inkl|evtl|approx)\.) (?=[\p{Lu}…])|(?<=…) /u;

/** A web or mail address, or a phone number. Dates and lists of lines are none. */
const CONTACT = new RegExp(
  [
    String.raw`https?://|www\.|\w@\w|\w\.(?:com|org|net|info|gov|eu|ch|de|at|fr|it|es|nl|be|uk|pl|cz|se|no|dk|fi|tr)\b`,
    String.raw`(?<![\d.:/-])(?:\+\d|0\d|\(\d)(?:[ ()/-]{0,3}\d){7,}(?![\d.:]\d)`,
    String.raw`\b\d{3}[.-]\d{3}[.-]\d{4}\b|\b0\d(?:\.\d\d){4}\b`,
    String.raw`\b(?:[Tt][eé]l|[Pp]hone|[Cc]all|[Hh]otline)\p{L}*[.:]{0,2} \d{3}`,
  ].join("|"),
  "u",
);

/** Plain text of at most this length, cut between sentences: those that say whom to ask, and then the first. */
export function shortened(text: string, maxLength: number): string {
  const plain = plainText(text, MAX_READ);
  if (plain.length <= maxLength) return plain;
  const sentences = plain.split(BETWEEN_SENTENCES).filter((sentence) => sentence !== GAP);
  const kept = new Map<number, string>();
  const written = () =>
    sentences
      .map((_, at) => kept.get(at) ?? GAP)
      .join(" ")
      .replace(/…(?: …)+/g, GAP);
  /** For one more sentence, which may leave a gap on either side. */
  const room = () => maxLength - written().length - ` ${GAP} `.length;

  for (const [at, sentence] of sentences.entries()) {
    // Some room stays for what has happened, and more once there is somebody to ask.
    const spare = at === 0 ? 0 : Math.floor(maxLength / (kept.size === 0 ? 4 : 2));
    const most = CONTACT.test(sentence) ? room() - spare : 0;
    const part =
      sentence.length <= most ? sentence : most > 0 && kept.size === 0 && at > 0 && fromContact(sentence, most);
    if (part) kept.set(at, part);
  }
  for (const at of sentences.keys()) {
    if (kept.has(at)) continue;
    const [sentence, most] = [nth(sentences, at), room() + GAP.length];
    const isLittleSaid = at === 0 || sentences.slice(0, at).join(" ").length < 0.3 * maxLength;
    if (sentence.length < most) {
      kept.set(at, sentence);
      continue;
    }
    const fitsAWord = kept.size === 0 || sentence.slice(0, Math.max(0, most - GAP.length - 1)).includes(" ");
    if (isLittleSaid && fitsAWord)
      kept.set(at, withinSentence(sentence, Math.min(most, sentence.length - 1), kept.size === 0));
    break;
  }
  return plainText(written(), maxLength);
}

/** Its first words, and where nothing else is kept, those that say whom to ask. */
function withinSentence(sentence: string, maxLength: number, isAlone: boolean): string {
  const isLost = isAlone && sentence.search(CONTACT) > maxLength / 2;
  const end = (isLost && fromContact(sentence, Math.floor(maxLength / 2))) || "";
  const start = plainText(sentence, Math.max(1, maxLength - end.length)).replace(/ [^ ]{0,60}…$/, ` ${GAP}`);
  return start + end.slice(GAP.length);
}

/** The end of a sentence in whole words, unless that loses an address or a part of a number. */
function fromContact(sentence: string, maxLength: number): string | undefined {
  const start = sentence.indexOf(" ", sentence.length - maxLength + GAP.length);
  return start >= 0 && start < sentence.search(CONTACT) ? GAP + sentence.slice(start) : undefined;
}
