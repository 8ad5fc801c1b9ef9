import { invalidInput } from "../../model/errors.ts";
import { CARDS, type Card, type Headcount, type PartyMember } from "../../model/offer.ts";
import type { OffersQuestion } from "./question.ts";

/** Past every youth fare and short of every senior one. */
export const ADULT_AGE = 35;
/** Still a child's fare with the main carriers, and too old to ride free. */
export const CHILD_AGE = 11;
export const OLDEST_CHILD = 17;

/** Matched against a name in lower case, without accents, spaces or punctuation. */
const GA = "(ga|ag|generalabo(nnement)?|abonnementgeneral|abbonamentogenerale)(travelcard)?";
const CLASS = "(class|klasse|classe|kl)?";
const NAMES: Record<Card, RegExp> = {
  half_fare: /^(halffare|halbtax|demitarif|metaprezzo|hta)(abo|abonnement|card|travelcard)?$/,
  ga_first: new RegExp(`^${GA}(1(st|re|ere|a)?|first|erste)${CLASS}$`),
  ga_second: new RegExp(`^${GA}(2(nd|e|eme|a)?|second|zweite)${CLASS}$`),
  junior_card: /^(junior(card|karte|travelcard)?|cart[ea]junior)$/,
  child_card: /^(childcard|childrens?cotravelcard|kindermitfahrkarte)$/,
  bahncard_25: new RegExp(`^(bahncard|bc)25([12](st|nd)?${CLASS})?$`),
  bahncard_50: new RegExp(`^(bahncard|bc)50([12](st|nd)?${CLASS})?$`),
  vorteilscard: /^vorteils(card|karte)(classic|66)?$/,
};

export function partyOf(travellers: OffersQuestion["travellers"]): PartyMember[] {
  return (travellers?.length ? travellers : [{ age: ADULT_AGE }]).map(({ age, isChild, cards = [] }) => ({
    age: age ?? (isChild ? CHILD_AGE : ADULT_AGE),
    cards: [...new Set(cards.map(cardNamed))].sort(),
    ...(age === undefined && { isAgeOpen: true }),
  }));
}

/** Without how each age came about. */
export const asPriced = (party: PartyMember[]): PartyMember[] => party.map(({ age, cards }) => ({ age, cards }));

export const isChild = ({ age }: PartyMember): boolean => age <= OLDEST_CHILD;

export function headcountOf(party: PartyMember[]): Required<Headcount> {
  const childAges = party.filter(isChild).map(({ age }) => age);
  return { adults: party.length - childAges.length, children: childAges.length, childAges };
}

function cardNamed(text: string): Card {
  const name = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replace(/^(sbb|cff|ffs|swiss|db|oe?bb)/, "");
  const card = CARDS.find((known) => NAMES[known].test(name));
  if (card) return card;

  throw invalidInput({ code: "card_unknown", text, lacksClass: new RegExp(`^${GA}$`).test(name) });
}
