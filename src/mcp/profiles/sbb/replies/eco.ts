import { plainText } from "../../../../lib/text.ts";
import { savedKg } from "../../../../model/co2.ts";
import type { FootprintReply } from "../../../../travel/compare/footprint.ts";

const KG_PER_TREE_YEAR = 20;

const METHOD =
  "An estimate in kilograms for one traveller, from average factors (see co2://factors) and straight lines between " +
  "stops. `train` is the whole trip, whatever its vehicles, and `car` is driving alone. `trees` is how many take up " +
  `the saving against the car in a year, at an assumed ${KG_PER_TREE_YEAR} kg each. Energy use is not known.`;

const emission = (co2: number | undefined) => (co2 === undefined ? undefined : { co2 });

export function presentEco({ from, to, km, co2: { kg, carKg, planeKg } }: FootprintReply) {
  const vsCar = savedKg(kg, carKg);
  return {
    journey: { origin: plainText(from.name), destination: plainText(to.name), distance: Number(km.toFixed(1)) },
    comparison: { train: { co2: kg }, car: emission(carKg), plane: emission(planeKg) },
    savings: { vsCar, vsPlane: savedKg(kg, planeKg) },
    equivalentTo: { trees: vsCar && vsCar > 0 ? Number((vsCar / KG_PER_TREE_YEAR).toPrecision(1)) : undefined },
    method: METHOD,
  };
}
