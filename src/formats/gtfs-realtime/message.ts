import bindings from "gtfs-realtime-bindings";
import protobuf from "protobufjs/minimal.js";
import { type Instant, SECOND } from "../../model/time.ts";

// The parts of GTFS-Realtime that we read. A field that was not sent is absent: in the bindings' own classes, an absent
// delay reads as 0. Times are seconds since 1970.

export interface Message {
  /** When the publisher made it. */
  made?: Instant;
  /** Only the changes since some earlier message, which the specification leaves undefined. */
  isDifferential: boolean;
  /** Each for `decodeEntity`: all of a country's, decoded at once, take gigabytes. */
  entities: Uint8Array[];
}

export interface Entity {
  isDeleted?: boolean;
  tripUpdate?: TripUpdate;
  vehicle?: VehiclePosition;
  alert?: AlertEntity;
}

export interface TripDescriptor {
  tripId?: string;
  routeId?: string;
  directionId?: number;
  startTime?: string;
  startDate?: string;
  scheduleRelationship?: string;
}

export interface VehiclePosition {
  trip?: TripDescriptor;
  vehicle?: { wheelchairAccessible?: string };
  /** When the vehicle was last heard of. */
  timestamp?: number;
}

export interface TripUpdate extends VehiclePosition {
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
  stopTimeProperties?: { assignedStopId?: string; pickupType?: string; dropOffType?: string; stopHeadsign?: string };
}

export interface StopTimeEvent {
  delay?: number;
  time?: number;
  scheduledTime?: number;
}

export interface AlertEntity {
  activePeriod?: TimeRange[];
  communicationPeriod?: TimeRange[];
  impactPeriod?: TimeRange[];
  informedEntity?: Selector[];
  /** Ours: some of its selectors were left out, so the others may seem to say more than was meant. */
  isAbridged?: boolean;
  cause?: string;
  causeDetail?: Translated;
  effect?: string;
  effectDetail?: Translated;
  url?: Translated;
  headerText?: Translated;
  descriptionText?: Translated;
}

export interface TimeRange {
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

const { FeedHeader, FeedEntity } = bindings.transit_realtime;
/** The tags of a FeedMessage's two fields. */
const [HEADER, ENTITY] = [0x0a, 0x12];
const AS_PLAIN_DATA = { longs: Number, enums: String };

/** Undefined if the bytes are not a whole GTFS-Realtime message. */
export function splitMessage(bytes: Uint8Array): Message | undefined {
  const reader = protobuf.Reader.create(bytes);
  const entities: Uint8Array[] = [];
  let header: { timestamp?: number; incrementality?: string } | undefined;
  try {
    while (reader.pos < reader.len) {
      const tag = reader.uint32();
      if (tag === ENTITY) entities.push(reader.bytes());
      else if (tag !== HEADER) reader.skipType(tag & 7);
      else header = { ...header, ...FeedHeader.toObject(FeedHeader.decode(reader.bytes()), AS_PLAIN_DATA) };
    }
  } catch {
    return undefined;
  }
  if (!header) return undefined;
  const { timestamp, incrementality } = header;
  return {
    made: timestamp ? timestamp * SECOND : undefined,
    isDifferential: incrementality === "DIFFERENTIAL",
    entities,
  };
}

/** Undefined if the bytes are not one. */
export function decodeEntity(bytes: Uint8Array): Entity | undefined {
  try {
    return FeedEntity.toObject(FeedEntity.decode(bytes), AS_PLAIN_DATA);
  } catch {
    return undefined;
  }
}

export const isAdded = ({ trip }: TripUpdate): boolean =>
  trip.scheduleRelationship === "ADDED" || trip.scheduleRelationship === "NEW";

export const isSkipped = ({ scheduleRelationship }: StopTimeUpdate): boolean => scheduleRelationship === "SKIPPED";

/** When it expects the vehicle at the first stop that it gives a time. */
export function timeIn({ stopTimeUpdate }: TripUpdate): number | undefined {
  const first = stopTimeUpdate?.find(({ arrival, departure }) => departure?.time || arrival?.time);
  return first && (first.departure?.time || first.arrival?.time);
}

/** By the publisher's own schedule. A time with no delay is taken for it. */
export const plannedTimeOf = (event: StopTimeEvent | undefined): number | undefined =>
  event?.scheduledTime || (event?.time ? event.time - (event.delay ?? 0) : undefined);
