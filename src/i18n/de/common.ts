import type { CommonWords } from "../en/common.ts";

export const common: CommonWords = {
  locale: "de-DE",
  languageName: "Deutsch",
  reference: "Buchungsnummer",
  tickets: "Fahrkarten",
  classes: { first: "1. Klasse", second: "2. Klasse" },
  accommodations: { seat: "Sitzplatz", couchette: "Liegewagen", sleeper: "Schlafwagen" },
  terms: { refund: "Erstattung", exchange: "Umtausch", baggage: "Gepäck", checkIn: "Check-in" },
  alerts: {
    unexplained: "Eine Störung ist gemeldet, ohne Einzelheiten",
    detour: "Fährt auf einem anderen Weg als geplant",
    extra: "Zusatzfahrt, die nicht im Fahrplan steht",
    unknownDelay: "Auf unbestimmte Zeit verspätet",
  },
};
