import { perronProfile } from "./perron.ts";
import type { Offering, Profile, ProfileName } from "./profile.ts";

/** Only Perron's own is part of the start-up. */
const PROFILES: Record<ProfileName, () => Promise<(offering: Offering) => Profile>> = {
  perron: async () => perronProfile,
  eurotrain: async () => (await import("./eurotrain/profile.ts")).eurotrainProfile,
  dvb: async () => (await import("./dvb/profile.ts")).dvbProfile,
  sbb: async () => (await import("./sbb/profile.ts")).sbbProfile,
};

export async function loadProfiles(names: readonly ProfileName[], offering: Offering): Promise<Profile> {
  const [first = perronProfile(offering), ...others] = await Promise.all(
    names.map(async (name) => (await PROFILES[name]())(offering)),
  );
  return combine([first, ...others]);
}

/** The first gives the server its name, and has its way where two have a prompt of the same name. */
function combine([first, ...others]: [Profile, ...Profile[]]): Profile {
  const profiles = [first, ...others];
  const prompts = profiles.flatMap((profile) => profile.prompts);
  return {
    server: first.server,
    instructions: profiles.map((profile) => profile.instructions).join("\n\n"),
    tools: profiles.flatMap((profile) => profile.tools),
    prompts: prompts.filter((prompt) => prompts.find(({ name }) => name === prompt.name) === prompt),
    resources: profiles.flatMap((profile) => profile.resources),
    views: profiles.flatMap((profile) => profile.views ?? []),
    documents: Object.assign({}, ...profiles.map((profile) => profile.documents)),
  };
}
