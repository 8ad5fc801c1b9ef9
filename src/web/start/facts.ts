import { setTimeout as sleep } from "node:timers/promises";
import type { Profile } from "../../mcp/profiles/profile.ts";
import { shapeSourceStatus } from "../../mcp/resources/status.ts";
import { SECOND } from "../../model/time.ts";
import type { SourceStatus } from "../../ports/source.ts";
import type { SignInSettings } from "../access/sign-in.ts";

/** Large timetables take longer to load, and the rest of the page need not wait for them. */
const PATIENCE = 3 * SECOND;

export type ShownSource = ReturnType<typeof shapeSourceStatus>;

export interface FactParts {
  profile: Profile;
  version: string;
  access: SignInSettings;
  /** It has no gateway where nothing is sold. */
  installation: { demo: boolean; profiles: string[]; gateway?: { test: boolean } };
  sourceStatus(): Promise<SourceStatus[]>;
}

/** What anyone may know of this server. */
export interface Facts {
  title: string;
  version: string;
  demo: boolean;
  /** Absent while they are not known. */
  sources?: ShownSource[];
  profiles: string[];
  selling?: "test" | "live";
  signIn: { byAccount: boolean; byKey: boolean };
  tools: { name: string; title?: string }[];
}

export async function factsOf({ profile, version, access, installation, sourceStatus }: FactParts): Promise<Facts> {
  const { demo, profiles, gateway } = installation;
  const sources = await Promise.race([
    sourceStatus().catch(() => undefined),
    sleep(PATIENCE, undefined, { ref: false }),
  ]);
  return {
    title: profile.server.title,
    version,
    demo,
    sources: sources?.map(shapeSourceStatus),
    profiles,
    selling: gateway && (gateway.test ? "test" : "live"),
    signIn: { byAccount: Boolean(access.issuer), byKey: Boolean(access.apiKeys) },
    tools: profile.tools.map(({ listing: { name, title } }) => ({ name, title })),
  };
}
