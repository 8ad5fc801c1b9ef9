/** The use cases' names for arguments, and a tool's own. */
export type Spellings = Record<string, string>;

/** The use cases advise in terms of Perron's own tools, which a client of this profile may not have. */
const ADVICE: [RegExp, string][] = [
  [/Call check_journey with its `legs` instead, or plan_journey again\./, "Call findTrips again."],
  [/Call get_trip with `line`, `stop` and `time` instead\./, "Take one from getPlaceEvents or a leg of findTrips."],
  [/ For more about one vehicle, call get_trip with detail "full"\./, ""],
  [/find_places with `near`/, "findPlacesByLocation"],
  [/; `earlier_cursor` leads to it/, ""],
  [/\bplan_journey\b/g, "findTrips"],
  [/\bget_departures\b/g, "getPlaceEvents"],
  [/\bfind_places\b/g, "findPlaces"],
  [/perron:\/\/status/, "about://service"],
];

export function reworded(text: string, spellings: Spellings = {}): string {
  const pageable = spellings.cursor ? text : text.replace("; `cursor` leads to it", "");
  return ADVICE.reduce((said, [ours, theirs]) => said.replace(ours, theirs), pageable).replace(
    /`(\w+)`/g,
    (whole, name: string) => (Object.hasOwn(spellings, name) ? `\`${spellings[name]}\`` : whole),
  );
}
