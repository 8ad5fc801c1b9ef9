import type { Offering, Profile } from "../profile.ts";
import { ticketing } from "./ticketing/ticketing.ts";

export const sbbProfile = (offering: Offering): Profile => ({
  server: { name: "journey-service-mcp", title: "Perron" },
  ...ticketing(offering),
});
