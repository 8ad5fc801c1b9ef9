/** Four or five digits before a town's name; a house number is shorter or comes last. */
const POSTCODE = /(?<=[, ])(?:[A-Z]{1,2}-)?\d{4,5} (?=\p{L})/gu;

/** A geocoder finds a sight by its English name, but may answer with the local one. */
const LANDMARKS: [english: string, local: RegExp][] = [
  ["tower", /\b(?:tour|torre|turm|toren)\b/i],
  ["gate", /\b(?:tor|porte|porta|puerta)\b/i],
  ["castle", /\b(?:schloss|burg|ch[aâ]teau|castello|castillo)\b/i],
  ["cathedral", /\b(?:dom|cath[eé]drale|duomo|catedral)\b/i],
  ["museum", /\b(?:mus[eé]e|museo)\b/i],
  ["bridge", /\b(?:brücke|pont|ponte|puente)\b/i],
];

/** An address as typed, then without the postcode, then without the country: a place's name and region hold neither. */
export function addressForms(text: string): string[] {
  const short = text.replace(POSTCODE, "");
  return [...new Set([text, short, short.split(",").slice(0, 2).join(",")])];
}

export const inEnglish = (name: string): string[] =>
  LANDMARKS.flatMap(([english, local]) => (local.test(name) ? [name.replace(local, english)] : []));
