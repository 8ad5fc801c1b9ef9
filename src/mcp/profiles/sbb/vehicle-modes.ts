import { isTrain, MODES, type Mode } from "../../../model/mode.ts";

export const VEHICLE_MODES = ["train", "metro", "tram", "bus", "ship", "cableway", "other"] as const;
type VehicleMode = (typeof VEHICLE_MODES)[number];

const RENAMED: Partial<Record<Mode, VehicleMode>> = { coach: "bus", ferry: "ship", cable: "cableway" };

const familyName = (mode: Mode): string => (isTrain(mode) ? "train" : (RENAMED[mode] ?? mode));

export const vehicleModeOf = (mode: Mode): string => familyName(mode).toUpperCase();

export const modesFor = (wanted: readonly string[] | undefined): Mode[] | undefined =>
  wanted?.length ? MODES.filter((mode) => wanted.includes(familyName(mode))) : undefined;
