import bindings from "gtfs-realtime-bindings";
import { type Instant, SECOND } from "../../model/time.ts";

// The parts of GTFS-Realtime that we read. A field that was not sent is absent: in the bindings' own classes, an absent
// delay reads as 0. Times are seconds since 1970.

export interface Message {
  /** When the publisher made it. */
  made?: Instant;
  /** Only the changes since some earlier message, which the specification leaves undefined. */
  isDifferential: boolean;
  tripUpdates: TripUpdate[];
  alerts: AlertEntity[];
}

export interface TripDescriptor {
  tripId?: string;
  routeId?: string;
  directionId?: number;
  startTime?: string;
  startDate?: string;
  scheduleRelationship?: string;
}

export interface TripUpdate {
  trip: TripDescriptor;
  stopTimeUpdate?: StopTimeUpdate[];
  delay?: number;
  tripProperties?: Pick<TripDescriptor, "tripId" | "startTime" | "startDate"> & {
    tripHeadsign?: string;
    tripShortName?: string;
  };
}

export interface StopTimeUpdate {
  stopSequence?: number;
  stopId?: string;
  arrival?: StopTimeEvent;
  departure?: StopTimeEvent;
  scheduleRelationship?: string;
  stopTimeProperties?: { assignedStopId?: string; pickupType?: string; dropOffType?: string };
}

export interface StopTimeEvent {
  delay?: number;
  time?: number;
  scheduledTime?: number;
}

export interface AlertEntity {
  activePeriod?: Period[];
  impactPeriod?: Period[];
  informedEntity?: Selector[];
  effect?: string;
  url?: Translated;
  headerText?: Translated;
  descriptionText?: Translated;
}

export interface Period {
  start?: number;
  end?: number;
}

export interface Selector {
  agencyId?: string;
  routeId?: string;
  routeType?: number;
  directionId?: number;
  stopId?: string;
  trip?: TripDescriptor;
}

export interface Translated {
  translation?: { text: string; language?: string }[];
}

interface Decoded {
  header: { timestamp?: number; incrementality?: string };
  entity?: { isDeleted?: boolean; tripUpdate?: TripUpdate; alert?: AlertEntity }[];
}

/** Undefined if the bytes are not a whole GTFS-Realtime message. */
export function decodeMessage(bytes: Uint8Array): Message | undefined {
  const { FeedMessage } = bindings.transit_realtime;
  let decoded: Decoded;
  try {
    decoded = FeedMessage.toObject(FeedMessage.decode(bytes), { longs: Number, enums: String }) as Decoded;
  } catch {
    return undefined;
  }
  const { timestamp, incrementality } = decoded.header;
  const entities = (decoded.entity ?? []).filter((entity) => !entity.isDeleted);
  return {
    made: timestamp ? timestamp * SECOND : undefined,
    isDifferential: incrementality === "DIFFERENTIAL",
    tripUpdates: entities.flatMap((entity) => entity.tripUpdate ?? []),
    alerts: entities.flatMap((entity) => entity.alert ?? []),
  };
}
