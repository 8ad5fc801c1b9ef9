/** The use cases advise in the names of Perron's own tools and arguments. Longer phrases come first. */
const OUR_WORDS: [theirs: string | RegExp, ours: string][] = [
  ["Call get_trip with `line`, `stop` and `time` instead.", "Take one from get_route_details or monitor_departures."],
  ["Call get_trip with `line`, `stop` and `time`", "Call monitor_departures"],
  ["find_places with `near`", "find_nearby_stations"],
  ["; `cursor` leads to it", ""],
  ["set_context", "set_origin, set_location or set_destination"],
  ["find_places", "find_stations"],
  ["get_departures", "monitor_departures"],
  ["plan_journey", "get_route_details"],
  [/\bget_trip\b/g, "get_trip_details"],
  ["`from`", "`origin`"],
  ["`to`", "`destination`"],
  ["`here`", "`location`"],
  ["`stop`", "`stop_id`"],
  ["`arrive_by`", "`time`"],
  ["`modes`", "`mot`"],
];

/** A note or an error, such that its advice can be followed with this profile's tools. */
export const reworded = (text: string): string =>
  OUR_WORDS.reduce((sofar, [theirs, ours]) => sofar.replaceAll(theirs, ours), text);
