import { expect, test } from "vitest";
import { nameGrader } from "../../model/names.ts";
import { indexWords, wordQuery, wordSearch } from "./word-index.ts";

const MEANT = {
  "Venezia Santa Lucia": "VENEZIA S.LUCIA",
  "Firenze SMN": "Firenze Santa Maria Novella",
  "Bxl Midi": "Bruxelles-Midi",
  "Ffm Hbf": "Frankfurt (Main) Hbf",
  "Hermanos García": "Hnos. García",
  "Fdez. Ladreda": "Fernández Ladreda",
  "Aeroportul Henri Coandă": "Aeroport H. Coanda",
  "4 Caminos": "CUATRO CAMINOS",
  "Carlos III": "Carlos 3",
  "Central Market": "Centrāltirgus",
  "Bank of Spain": "BANCO DE ESPAÑA",
  "Brandenburg Gate": "Brandenburger Tor",
  Halkida: "Χαλκίδα",
  Sofia: "София",
  Ниш: "Nis",
  Constantza: "Constanţa",
  "A Coruña": "A Corunya",
};
const names = Object.values(MEANT);
const lookUp = wordSearch(indexWords(names.keys(), (owner) => [names[owner]]));

test.each(Object.entries(MEANT))("finds what the grader takes %s for", (query, name) => {
  const found = Object.values(lookUp(wordQuery(query))).flatMap((owners) => owners.map((owner) => names[owner]));
  expect(found.filter(nameGrader(query))).toEqual([name]);
});
