import type { FareWords } from "../en/fares.ts";
import { formats } from "../formats.ts";
import { common } from "./common.ts";

const { plural } = formats(common.locale);

export const fares: FareWords = {
  saver: "Tariffa risparmio",
  flexible: "Tariffa flessibile",
  ticket: "Biglietto",

  adult: "Adulto",
  child: "Ragazzo",
  child_under_6: "Bambino sotto i 6 anni",
  half_fare: "Metà-prezzo",
  ga_first: "AG 1ª classe",
  ga_second: "AG 2ª classe",
  junior_card: "Carta Junior",
  child_card: "Carta Bimbi accompagnati",
  bahncard_25: "BahnCard 25",
  bahncard_50: "BahnCard 50",
  vorteilscard: "Vorteilscard",

  ticket_issue: "Emissione del biglietto",
  fare: "Tariffa",
  outward: "Andata",
  return: "Ritorno",
  both_ways: "Andata e ritorno",
  reservation: "Prenotazione",
  supplement: "Supplemento",
  carrier_fee: "Commissione del vettore",
  other_charges: "Altri costi del vettore",

  no_refund: "Biglietto non rimborsabile.",
  no_exchange: "Cambio non consentito.",
  refund_to_exchange: "Cambio non consentito: chieda il rimborso e acquisti un nuovo biglietto.",
  two_bags: "Due bagagli e un bagaglio a mano a persona.",
  for_outward: "Andata:",
  for_return: "Ritorno:",
  refund_by_day: (fee) =>
    `Rimborso integrale fino al giorno prima del viaggio, con trattenuta del ${fee} il giorno stesso. Nessun rimborso dopo la prima partenza.`,
  tunnel_check_in: (minutes) =>
    `Il check-in per il tunnel della Manica chiude ${minutes} ${plural(minutes, { one: "minuto", other: "minuti" })} prima della partenza. Porti con sé il documento di viaggio.`,
  after_sales_fee: ({ amount, per, from, until }) =>
    `Penale di ${amount} per ${per ?? "biglietto"}${from ? ` dal giorno ${from}` : ""}${until ? ` fino al giorno ${until}` : ""}.`,
};
