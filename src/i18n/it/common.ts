import type { CommonWords } from "../en/common.ts";

export const common: CommonWords = {
  locale: "it-IT",
  languageName: "Italiano",
  reference: "Riferimento",
  tickets: "Biglietti",
  classes: { first: "1ª classe", second: "2ª classe" },
  accommodations: { seat: "Posto a sedere", couchette: "Cuccetta", sleeper: "Vagone letto" },
  terms: { refund: "Rimborso", exchange: "Cambio", baggage: "Bagagli", checkIn: "Check-in" },
  alerts: {
    unexplained: "È segnalata una perturbazione, senza dettagli",
    detour: "Circola su un percorso diverso dal previsto",
    extra: "Corsa supplementare, non prevista dall’orario",
    unknownDelay: "Ritardo di durata imprecisata",
  },
};
