import type { Offering, Profile } from "../profile.ts";

export const sbbProfile = (_offering: Offering): Profile => ({
  server: { name: "sbb", title: "sbb" },
  instructions: "",
  tools: [],
  prompts: [],
  resources: [],
});
