import { perronProfile } from "./perron.ts";
import { combine, type Offering, type Profile, type ProfileName } from "./profile.ts";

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
