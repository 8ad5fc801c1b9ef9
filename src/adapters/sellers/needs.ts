import type { Needs, Traveller } from "../../model/offer.ts";

export const allNeeds = (list: readonly Needs[]): Needs => ({
  lead: [...new Set(list.flatMap(({ lead }) => lead))],
  others: [...new Set(list.flatMap(({ others }) => others))],
});

export const areMet = ({ lead, others }: Needs, travellers: readonly Traveller[]): boolean =>
  travellers.every((traveller, position) => (position === 0 ? lead : others).every((field) => traveller[field]));
