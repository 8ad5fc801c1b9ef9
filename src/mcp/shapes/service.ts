import { plainText } from "../../lib/text.ts";
import type { Followable } from "../../model/journey.ts";
import type { Status } from "../../model/status.ts";
import type { Service } from "../../model/trip.ts";
import { optionalText } from "./fields.ts";
import type * as Public from "./schemas.ts";

/** Enough to tell the vehicle from others. */
export function shapeVehicle(service: Followable<Service>, status: Status) {
  return {
    mode: service.mode,
    line: plainText(service.line),
    number: optionalText(service.number),
    towards: optionalText(service.towards),
    planned_towards: optionalText(service.plannedTowards),
    trip_id: service.tripId,
    status,
    approximate: service.approximate || undefined,
  };
}

export function shapeService(service: Followable<Service>, status: Status): Public.Service {
  const { operator, reservation, wheelchair, bike } = service;
  return { ...shapeVehicle(service, status), operator: optionalText(operator), reservation, wheelchair, bike };
}
