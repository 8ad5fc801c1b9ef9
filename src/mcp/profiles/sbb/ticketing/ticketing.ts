import type { Offering, Profile } from "../../profile.ts";

export const ticketing = (_offering: Offering): Pick<Profile, "tools" | "prompts" | "resources" | "instructions"> => ({
  instructions: "",
  tools: [],
  prompts: [],
  resources: [],
});
