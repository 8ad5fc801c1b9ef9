import type { Offering, Profile } from "../profile.ts";

export const dvbProfile = (_offering: Offering): Profile => ({
  server: { name: "dvb", title: "dvb" },
  instructions: "",
  tools: [],
  prompts: [],
  resources: [],
});
