import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../core/time.ts";
import type { Profile } from "../../mcp/profiles/profile.ts";
import type { Resources } from "../../mcp/resources/resources.ts";
import type { shapeSourceStatus } from "../../mcp/resources/status.ts";
import type { SignInSettings } from "../access/sign-in.ts";

/** Large timetables take longer to load, and the rest of the page need not wait for them. */
const PATIENCE = 3 * SECOND;

export type ShownSource = ReturnType<typeof shapeSourceStatus>;

export interface FactParts {
  profile: Profile;
  version: string;
  access: SignInSettings;
  resources(): Promise<Resources>;
  /** Absent where nothing is sold. */
  pages?: unknown;
}

/** What anyone may know of this server. */
export interface Facts {
  title: string;
  version: string;
  demo: boolean;
  /** Absent while they are not known. */
  sources?: ShownSource[];
  sells: boolean;
  signIn: { byAccount: boolean; byKey: boolean };
  tools: { name: string; title?: string }[];
}

export async function factsOf({ profile, version, access, resources, pages }: FactParts): Promise<Facts> {
  const status: { demo?: boolean; sources?: ShownSource[] } = await Promise.race([
    resources()
      .then(({ read }) => read("perron://status", { signal: AbortSignal.timeout(PATIENCE) }))
      .catch(() => ({})),
    sleep(PATIENCE, {}, { ref: false }),
  ]);
  return {
    title: profile.server.title,
    version,
    demo: status.demo ?? false,
    sources: status.sources,
    sells: Boolean(pages),
    signIn: { byAccount: Boolean(access.issuer), byKey: Boolean(access.apiKeys) },
    tools: profile.tools.map(({ listing: { name, title } }) => ({ name, title })),
  };
}
