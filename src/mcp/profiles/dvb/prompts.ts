import type { Prompt } from "../../prompts/prompts.ts";

export const PROMPTS: Prompt[] = [
  {
    name: "navigation-assistant",
    title: "Navigation assistant",
    description: "Help with getting from one place to another.",
    arguments: [],
    request:
      "Help me get around by public transport. First read dvb://user/context, or call get_user_context. Save the " +
      "places that I name with set_origin, set_location and set_destination, and ask for a missing one with " +
      "elicit_origin or elicit_destination. Then call get_route_details, and tell me the best route first, with its " +
      "times, lines, platforms and changes. Keep each trip_id, in case I ask where my vehicle is.",
  },
  {
    name: "departure-monitor",
    title: "Departure monitor",
    description: "Quick answers on what leaves a stop next.",
    arguments: [],
    request:
      "When I name a stop, call monitor_departures and answer with a Markdown table of Line, Destination, Departure, " +
      "Platform and Status, and little else. Narrow it with `mot` for a kind of vehicle, or with `line`. " +
      'Where a departure has no State, its status is "timetable only". Point out cancellations and route changes.',
  },
  {
    name: "trip-tracker",
    title: "Trip tracker",
    description: "Where one vehicle is, and when it will arrive.",
    arguments: [],
    request:
      "Follow my vehicle. Take its trip_id from the get_route_details or monitor_departures reply that we last spoke " +
      "of, and read dvb://user/context for where I am going. Call get_trip_details with the trip_id alone. Show the " +
      "stops that it has passed, the one that it is coming to and those up to mine, with times and delays, and say " +
      "where there is no live data. Call it again whenever I ask for an update.",
  },
];
