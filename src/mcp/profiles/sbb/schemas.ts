import * as z from "zod/v4";
import { isTrain, MODES, type Mode } from "../../../model/mode.ts";

// The fields that the family's clients read. Replies hold more, which the schemas allow.

const text = z.string();
const number = z.number();
const Named = z.object({ name: text });
const Time = z.object({ timeAimed: text, timeRt: text.optional(), delayText: text.optional() });

const ServiceJourney = z.object({
  id: text.describe("The journeyId for getTrainFormation"),
  serviceProducts: z.array(
    z.object({ name: text, number: text.optional(), vehicleMode: Named, corporateIdentity: Named.optional() }),
  ),
  stopPoints: z.array(
    z.object({ place: Named, departure: Time.optional(), arrival: Time.optional(), platform: text.optional() }),
  ),
});

export const Leg = z.object({
  type: text,
  duration: text,
  distance: number.optional(),
  serviceJourney: ServiceJourney.optional(),
});

export const Connections = z
  .array(z.object({ place: Named, status: text, minutes: number, neededMinutes: number }))
  .optional()
  .describe("Each change, with a status such as ok, tight, missed, cancelled, unknown");

export const Trip = z.object({
  id: text,
  origin: Named,
  destination: Named,
  departure: text,
  arrival: text,
  duration: text,
  transfers: number,
  status: text,
  legs: z.array(Leg),
  connections: Connections,
  price: number.optional(),
  co2: number.optional(),
});

export const Places = z.object({
  places: z.array(
    z.object({
      id: text,
      name: text,
      type: text,
      coordinates: z.object({ lat: number, lon: number }).optional(),
      address: text.optional(),
      distance: number.optional().describe("Metres"),
    }),
  ),
});

export const Scores = z.record(text, number);

export const Scoring = z.object({ method: text, weights: Scores, unknown: z.array(text) });

// What several tools take.

export const place = (description: string) => z.string().max(200).describe(`${description}: a name or a UIC number`);

export const VEHICLE_MODES = ["train", "metro", "tram", "bus", "ship", "cableway", "other"] as const;
type VehicleMode = (typeof VEHICLE_MODES)[number];

const RENAMED: Partial<Record<Mode, VehicleMode>> = { coach: "bus", ferry: "ship", cable: "cableway" };

const familyName = (mode: Mode): string => (isTrain(mode) ? "train" : (RENAMED[mode] ?? mode));

export const vehicleModeOf = (mode: Mode): string => familyName(mode).toUpperCase();

export const modesFor = (wanted: readonly string[] | undefined): Mode[] | undefined =>
  wanted?.length ? MODES.filter((mode) => wanted.includes(familyName(mode))) : undefined;
