import * as z from "zod/v4";

const text = z.string();
const maybeText = text.optional();
const texts = z.array(text);
const maybeNumber = z.number().optional();
const maybeFlag = z.boolean().optional();

export const SavedPlaces = z.object({
  origin: z.unknown().describe("A name, or null"),
  location: z.unknown().describe("A name, or null"),
  destination: z.unknown().describe("A name, or null"),
  origin_id: maybeText,
  location_id: maybeText,
  destination_id: maybeText,
  status: text.describe("empty, partial or complete"),
  context_available: z.boolean(),
  message: text,
  last_updated: text,
});

export const Points = z.object({
  PointStatus: text,
  Points: z.array(
    z.object({
      id: text,
      city: maybeText,
      name: text,
      coords: z.array(z.number()).optional().describe("Northing and easting in EPSG:31468"),
      type: text,
      lat: maybeNumber,
      lon: maybeNumber,
      distance_m: maybeNumber,
    }),
  ),
});

export const StopId = z.object({ stop_id: text, name: text, city: maybeText });

export const Link = z.object({ link: text });

export const Links = z.object({ results: texts, names: texts.describe("Of the results, in their order") });

export const Lines = z.object({
  Name: text,
  Lines: z.array(z.object({ Name: text, Mot: text, Directions: z.array(z.object({ Name: text })) })),
});

const State = maybeText.describe("InTime, Delayed, Earlier or Cancelled. Absent without live data");

const ChangeIds = texts.describe("Ids in the reply's Changes");

const Changes = z.array(z.object({ Id: text, Title: text, Description: maybeText }));

const StopDetails = z.object({
  Platform: z.object({ Name: maybeText, Type: text, PlannedName: maybeText }).optional(),
  Occupancy: text,
  Infos: texts.optional(),
});

const Located = z.object({ Name: text, Place: maybeText, Latitude: maybeNumber, Longitude: maybeNumber });

export const Monitor = z.object({
  Status: z.object({ Code: text }),
  ExpirationTime: text,
  Name: text,
  Place: maybeText,
  Departures: z.array(
    StopDetails.extend({
      Id: text.describe("The trip_id"),
      LineName: text,
      Direction: maybeText,
      Mot: text,
      ScheduledTime: text,
      RealTime: maybeText,
      State,
      RouteChanges: ChangeIds,
      CancelReasons: texts,
    }),
  ),
  Changes,
});

export const TripDetails = z.object({
  LineName: text,
  Direction: maybeText,
  Mot: text,
  trip_id: text,
  Stops: z.array(
    StopDetails.extend({
      Id: text,
      ...Located.shape,
      Position: text.describe("Previous, Current, Next or Onward"),
      Passed: z.boolean(),
      Time: maybeText,
      RealTime: maybeText,
      ScheduledTime: z.boolean().describe("The time is the timetable's only"),
      State,
    }),
  ),
  Changes,
});

const Mot = z.object({
  Type: text,
  Name: maybeText,
  Direction: maybeText,
  StatelessId: maybeText,
  trip_id: maybeText,
  TrainNumber: maybeText,
  TransportationCompany: maybeText,
  Changes: ChangeIds,
});

const Times = z.object({
  DepartureTime: maybeText,
  DepartureRealTime: maybeText,
  ArrivalTime: maybeText,
  ArrivalRealTime: maybeText,
});

const RegularStop = StopDetails.extend({
  DataId: text,
  ...Located.shape,
  ...Times.shape,
  DepartureState: State,
  ArrivalState: State,
});

const Ticket = z.object({
  Name: text,
  Price: text,
  PriceLevel: maybeNumber,
  FareZoneNames: maybeText,
  NumberOfFareZones: maybeText,
});

export const Routes = z.object({
  Origin: text,
  Destination: text,
  Routes: z.array(
    Times.extend({
      RouteId: z.number(),
      Duration: z.number().describe("Minutes"),
      Interchanges: z.number(),
      RouteCancelled: z.boolean(),
      ...Ticket.omit({ Name: true }).partial().shape,
      Currency: maybeText,
      FareZoneOrigin: maybeNumber,
      FareZoneDestination: maybeNumber,
      PriceDayTicket: maybeText,
      FareZoneNamesDayTicket: maybeText,
      NumberOfFareZonesDayTicket: maybeText,
      Tickets: z.array(Ticket).optional(),
      MotChain: z.array(Mot),
      PartialRoutes: z.array(
        z.object({
          Mot,
          Duration: z.number(),
          RegularStops: z.array(RegularStop).describe("Where it starts and ends"),
          TripCancelled: maybeFlag,
          ChangeoverEndangered: maybeFlag,
          ChangeoverStatus: z
            .string()
            .optional()
            .describe("Of the change onto it: ok, tight, missed, cancelled or unknown"),
          Infos: texts.optional(),
        }),
      ),
    }),
  ),
  Changes,
});
