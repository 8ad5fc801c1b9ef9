/** Below this length, one letter more or less makes another word; only a swap of two is then taken for a slip. */
const SHORT = 5;
/** From this length on, a word is still recognisable with the wrong first letter. */
const LONG = 8;
/** First letters that are written for each other. */
const ALIKE = "bvb vwv ckc jyj szs";

const maySlip = (typed: string): boolean => typed.length >= SHORT - 1 && !/\d/.test(typed);

/** Whether `typed` is `meant` with one letter dropped, added, changed, or swapped with its neighbour. */
export const isSlip = (typed: string, meant: string): boolean =>
  isOneLetterOff(typed, meant) && maySlip(typed) && !/\d/.test(meant);

function isOneLetterOff(typed: string, meant: string): boolean {
  if (Math.abs(typed.length - meant.length) > 1 || typed === meant) return false;
  let at = 0;
  while (typed[at] === meant[at]) at++;
  const swapped = typed[at] === meant[at + 1] && typed[at + 1] === meant[at];
  if (swapped && typed.slice(at + 2) === meant.slice(at + 2)) return true;
  const isMisheard = typed.length === meant.length && ALIKE.includes(typed.charAt(0) + meant.charAt(0));
  if (meant.length < (at === 0 && !isMisheard ? LONG : SHORT)) return false;
  return (
    typed.slice(typed.length < meant.length ? at : at + 1) === meant.slice(meant.length < typed.length ? at : at + 1)
  );
}

/** Letters that lie side by side on a keyboard, or sound alike. */
const CONFUSED = "qwertyuiop asdfghjkl zxcvbnm tzu ckq szcs vwfv iyji bp dt gj gk bv";
/** From this length on, few places differ by only one letter. */
const UNMISTAKABLE = 9;

/**
 * Whether a slip is of a kind that fingers and ears make. Any other as likely spells another place: Hamburg and Homburg,
 * Siegen and Singen, Linz and Lienz.
 */
export function isLikelySlip(typed: string, meant: string): boolean {
  if (typed.length >= UNMISTAKABLE) return true;
  if (typed.length !== meant.length) return typed.length >= SHORT;
  const [at = 0, swapped] = [...typed].flatMap((letter, i) => (letter === meant[i] ? [] : i));
  if (swapped !== undefined) return at > 0 || typed.length >= SHORT;
  // Another last letter is mostly the ending of a case: "w Drewnicy".
  if (at === typed.length - 1 && typed.length >= LONG) return true;
  const [ours, theirs] = [typed.charAt(at), meant.charAt(at)];
  return CONFUSED.includes(ours + theirs) || CONFUSED.includes(theirs + ours);
}

const shelvesFor = (word: string, length: number) => [`${word[0]}-${length}`, `${length}-${word.at(-1)}`];

/** A slip leaves a word's first letter or its last as it was, so a vocabulary is filed under those. */
export const shelvesOf = (word: string): string[] => shelvesFor(word, word.length);

/** The shelves that hold every word for which a typed one could be a slip. */
export const shelvesToMend = (typed: string): string[] =>
  maySlip(typed) ? [-1, 0, 1].flatMap((longer) => shelvesFor(typed, typed.length + longer)) : [];
