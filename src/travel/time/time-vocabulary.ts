export const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
export const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");

// All without accents.
const GERMAN_MONTHS = "januar|janner februar marz|maerz april mai juni juli august september oktober november dezember";
const FRENCH_MONTHS = "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre";
const GERMAN_DAYS = "sonntag montag dienstag mittwoch donnerstag freitag samstag|sonnabend";
const FRENCH_DAYS = "dimanche lundi mardi mercredi jeudi vendredi samedi";
const ANY_GERMAN_DAY = GERMAN_DAYS.replaceAll(" ", "|");

type Phrase = [pattern: string, english: string];

const paired = (names: string, english: string[]): Phrase[] =>
  names.split(" ").map((name, at) => [name, english[at] ?? name]);

/** Replaced in this order, so a phrase comes before its words. */
const PHRASES: Phrase[] = [
  [`(${ANY_GERMAN_DAY})(morgen|fruh|vormittag|mittag|nachmittag|abend|nacht)`, "$1 $2"],
  // "Morgen" is the morning where a day is named already, and else tomorrow.
  [`(heute|gestern|${ANY_GERMAN_DAY}) morgen`, "$1 morning"],
  ["am morgen|morgens|(?:in der )?frue?h|(?:am )?vormittags?|(?:du |au )?matin", "morning"],
  ["(?:am )?nachmittags?|(?:de l'|l')?apres[- ]midi", "afternoon"],
  ["(?:am )?abends?|(?:du |au )?soir", "evening"],
  ["heute nacht|cette nuit", "tonight"],
  ["nachts?|nuit", "night"],
  ["mittags?|midi", "noon"],
  ["mitternacht|minuit", "midnight"],
  ["ue?bermorgen|apres[- ]demain", "day after tomorrow"],
  ["morgen|demain", "tomorrow"],
  ["heute|aujourd'hui", "today"],
  ["gestern|hier", "yesterday"],
  ["jetzt|sofort|maintenant", "now"],
  ...[GERMAN_DAYS, FRENCH_DAYS].flatMap((days) => paired(days, WEEKDAYS)),
  ...[GERMAN_MONTHS, FRENCH_MONTHS].flatMap((months) => paired(months, MONTHS)),
  [String.raw`(\w+) prochain`, "next $1"],
  ["nae?chste[nr]|kommende[nr]", "next"],
  ["diese[nr]|cet?", "this"],
  ["einer halben stunde|une demi[- ]heure", "half an hour"],
  ["einer?|une?", "one"],
  ["stunden?|std|heures?", "h"],
  ["minuten", "min"],
  ["tagen|jours", "days"],
  ["1er", "1"],
  ["dans", "in"],
  [String.raw`(?:um|ab|gegen|bis|vers|avant|a)(?= (?:\d|noon|midnight))`, "at"],
  // After a number, "am" is the English one.
  [String.raw`(?<!\d ?)am|le|den`, ""],
];
const REPLACEMENTS = PHRASES.map(([pattern, english]) => [new RegExp(`\\b(?:${pattern})\\b`, "g"), english] as const);

/** A time in lower case, with its German and French words put into English. */
export function inEnglish(text: string): string {
  const unaccented = text.normalize("NFD").replace(/\p{M}/gu, "");
  return REPLACEMENTS.reduce((sofar, [pattern, english]) => sofar.replace(pattern, english), unaccented)
    .replace(/ +/g, " ")
    .trim();
}
