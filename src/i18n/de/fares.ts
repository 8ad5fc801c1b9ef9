import type { FareWords } from "../en/fares.ts";
import { formats } from "../formats.ts";
import { common } from "./common.ts";

const { plural } = formats(common.locale);

export const fares: FareWords = {
  saver: "Spartarif",
  flexible: "Flextarif",
  ticket: "Fahrkarte",

  adult: "Erwachsene",
  child: "Kind",
  child_under_6: "Kind unter 6 Jahren",
  half_fare: "Halbtax",
  ga_first: "GA 1. Klasse",
  ga_second: "GA 2. Klasse",
  junior_card: "Junior-Karte",
  child_card: "Kinder-Mitfahrkarte",
  bahncard_25: "BahnCard 25",
  bahncard_50: "BahnCard 50",
  vorteilscard: "Vorteilscard",

  ticket_issue: "Ausstellung der Fahrkarte",
  fare: "Fahrpreis",
  outward: "Hinfahrt",
  return: "Rückfahrt",
  both_ways: "Hin- und Rückfahrt",
  reservation: "Reservierung",
  supplement: "Zuschlag",
  carrier_fee: "Gebühr des Beförderers",
  other_charges: "Weitere Entgelte des Beförderers",

  no_refund: "Die Erstattung ist ausgeschlossen.",
  no_exchange: "Der Umtausch ist ausgeschlossen.",
  refund_to_exchange: "Kein Umtausch: Lassen Sie die Fahrkarte erstatten und kaufen Sie eine neue.",
  two_bags: "Zwei Gepäckstücke und ein Handgepäckstück pro Person.",
  for_outward: "Hinfahrt:",
  for_return: "Rückfahrt:",
  refund_by_day: (fee) =>
    `Volle Erstattung bis zum Tag vor der Reise, am Reisetag abzüglich ${fee}. Nach der ersten Abfahrt ist die Erstattung ausgeschlossen.`,
  tunnel_check_in: (minutes) =>
    `Der Check-in für den Kanaltunnel schließt ${minutes} ${plural(minutes, { one: "Minute", other: "Minuten" })} vor der Abfahrt. Bitte führen Sie Ihr Reisedokument mit.`,
  after_sales_fee: ({ amount, per, from, until }) =>
    `Gebühr von ${amount} je ${per ?? "Fahrkarte"}${from ? ` ab ${from}` : ""}${until ? ` bis ${until}` : ""}.`,
};
