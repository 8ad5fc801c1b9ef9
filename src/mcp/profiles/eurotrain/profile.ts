import type { Offering, Profile } from "../profile.ts";

export const eurotrainProfile = (_offering: Offering): Profile => ({
  server: { name: "eurotrain", title: "eurotrain" },
  instructions: "",
  tools: [],
  prompts: [],
  resources: [],
});
