import type { Coach } from "../../../model/trip.ts";

const TYPES = new Map<string, Pick<Coach, "class"> & { feature?: string }>([
  ["1", { class: "first" }],
  ["2", { class: "second" }],
  ["12", { class: "mixed" }],
  ["W1", { class: "first", feature: "restaurant" }],
  ["W2", { class: "second", feature: "restaurant" }],
  ["WR", { feature: "restaurant" }],
  ["FA", { feature: "family" }],
  ["CC", { feature: "couchette" }],
  ["WL", { feature: "sleeper" }],
  ["LK", { feature: "locomotive" }],
  ["D", { feature: "luggage" }],
]);
const SERVICES = new Map([
  ["BHP", "wheelchair"],
  ["NF", "low_floor"],
  ["VH", "bike"],
  ["VR", "bike_reservation"],
  ["KW", "pram"],
  ["FZ", "family"],
  ["BZ", "business"],
]);
/** Empty platform, and a parked vehicle. */
const NOT_OF_THE_TRAIN = ["F", "X"];
const VEHICLE = /^([->=%]*)([A-Z\d]*)(?::(\d{1,4}))?(?:#([A-Z\d;]*))?$/;

/** Reads a short string such as `@A,F,[(LK,1:3#BZ@B,2):4#VH;NF],F`. It throws rather than miscount the coaches. */
export function coachesOf(shortString: string): Coach[] {
  const coaches: Coach[] = [];
  let sector: string | undefined;
  let inTrain = !shortString.includes("[");
  // Round brackets only say where one cannot walk through.
  for (const token of shortString.replace(/[()\s]/g, "").match(/@[A-Z]|[^,@]+/g) ?? []) {
    if (token.startsWith("@")) {
      sector = token.slice(1);
      continue;
    }
    if (token.includes("[")) inTrain = true;
    const vehicle = token.replace(/[[\]]/g, "");
    const coach = inTrain && vehicle ? toCoach(vehicle) : undefined;
    if (coach) coaches.push({ ...coach, sector });
    if (token.includes("]")) inTrain = false;
  }
  return coaches;
}

function toCoach(vehicle: string): Coach | undefined {
  const parts = VEHICLE.exec(vehicle);
  if (!parts) throw new Error("Not a vehicle.");
  const [, status = "", code = "", number, services = ""] = parts;
  if (NOT_OF_THE_TRAIN.includes(code)) return undefined;
  const type = TYPES.get(code);
  const features = [
    status.includes("%") ? "restaurant_closed" : type?.feature,
    ...services.split(";").map((service) => SERVICES.get(service)),
    status.includes("-") ? "closed" : undefined,
    /[>=]/.test(status) ? "groups" : undefined,
  ];
  return {
    number: Number(number) ? number : undefined,
    class: type?.class,
    features: [...new Set(features.filter((feature) => feature !== undefined))],
  };
}
