import { CO2_SOURCE, estimateCo2 } from "../../model/co2.ts";
import type { Journey } from "../../model/journey.ts";
import { joined } from "./words.ts";

export function co2Text(journey: Journey): string[] {
  const co2 = estimateCo2(journey);
  if (!co2) return [];
  const figures = joined([
    `${co2.kg} kg a person`,
    co2.carKg !== undefined && `alone by car ${co2.carKg} kg`,
    co2.planeKg !== undefined && `by plane ${co2.planeKg} kg`,
  ]);
  return [`CO2 estimate: ${figures} (${CO2_SOURCE})`];
}
