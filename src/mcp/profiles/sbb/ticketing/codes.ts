export const TICKET_STATES = {
  not_yet_valid: "ZUKUNFT_GUELTIG",
  valid: "GUELTIG",
  expired: "ABGELAUFEN",
  refunded: "RUECKERSTATTET",
} as const;

export const REDUCTIONS = {
  none: "No travelcard. Children's fares follow from the age alone.",
  "half-fare": "Half Fare Travelcard (Halbtax).",
  "ga-1st": "GA Travelcard, first class.",
  "ga-2nd": "GA Travelcard, second class.",
  "junior-card": "Junior Travelcard, for a child who travels with a parent.",
};
