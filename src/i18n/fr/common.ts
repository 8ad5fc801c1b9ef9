import type { CommonWords } from "../en/common.ts";

export const common: CommonWords = {
  locale: "fr-FR",
  languageName: "Français",
  reference: "Référence",
  tickets: "Billets",
  classes: { first: "1re classe", second: "2de classe" },
  accommodations: { seat: "Place assise", couchette: "Couchette", sleeper: "Voiture-lits" },
  terms: { refund: "Remboursement", exchange: "Échange", baggage: "Bagages", checkIn: "Enregistrement" },
  alerts: {
    unexplained: "Une perturbation est signalée, sans précisions",
    detour: "Circule par un autre itinéraire que prévu",
    extra: "Course supplémentaire, absente de l’horaire",
    unknownDelay: "Retard d’une durée indéterminée",
  },
};
