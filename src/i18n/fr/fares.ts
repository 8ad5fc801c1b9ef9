import type { FareWords } from "../en/fares.ts";
import { formats } from "../formats.ts";
import { common } from "./common.ts";

const { plural } = formats(common.locale);

export const fares: FareWords = {
  saver: "Tarif éco",
  flexible: "Tarif flexible",
  ticket: "Billet",

  adult: "Adulte",
  child: "Enfant",
  child_under_6: "Enfant de moins de 6 ans",
  half_fare: "Demi-tarif",
  ga_first: "AG 1re classe",
  ga_second: "AG 2de classe",
  junior_card: "Carte Junior",
  child_card: "Carte Enfant accompagné",
  bahncard_25: "BahnCard 25",
  bahncard_50: "BahnCard 50",
  vorteilscard: "Vorteilscard",

  ticket_issue: "Émission du billet",
  fare: "Prix du billet",
  outward: "Aller",
  return: "Retour",
  both_ways: "Aller-retour",
  reservation: "Réservation",
  supplement: "Supplément",
  carrier_fee: "Frais du transporteur",
  other_charges: "Autres frais du transporteur",

  no_refund: "Billet non remboursable.",
  no_exchange: "Billet non échangeable.",
  refund_to_exchange: "Billet non échangeable : faites-le rembourser et achetez-en un autre.",
  two_bags: "Deux bagages et un bagage à main par personne.",
  for_outward: "Aller :",
  for_return: "Retour :",
  refund_by_day: (fee) =>
    `Remboursement intégral jusqu’à la veille du voyage, avec une retenue de ${fee} le jour même. Aucun remboursement après le premier départ.`,
  tunnel_check_in: (minutes) =>
    `L’enregistrement pour le tunnel sous la Manche ferme ${minutes} ${plural(minutes, { one: "minute", other: "minutes" })} avant le départ. Munissez-vous de votre document de voyage.`,
  after_sales_fee: ({ amount, per, from, until }) =>
    `Frais de ${amount} par ${per ?? "billet"}${from ? ` à partir du ${from}` : ""}${until ? ` jusqu’au ${until}` : ""}.`,
};
