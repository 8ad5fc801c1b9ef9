import { randomBytes } from "node:crypto";
import { derive } from "../adapters/store/vault.ts";
import { DAY } from "../model/time.ts";
import { type Cache, isShared, unlessAway } from "../ports/cache.ts";

const NAME = "request-state-key";
const OWN = randomBytes(32);

/**
 * What signs a `requestState`. Instances with no data key agree on one through their cache, and read it each time,
 * since two may write theirs at once.
 */
export async function stateKeyFrom(dataKey: string | undefined, cache: Cache): Promise<Uint8Array> {
  const secret = dataKey ?? (isShared(cache) ? await agreedIn(cache).catch(unlessAway) : undefined);
  return derive(secret ?? OWN, "request state");
}

async function agreedIn({ shared }: Cache): Promise<string> {
  const { key } = await shared.record<{ key: string }>(NAME, DAY);
  if (key) return key;
  const made = randomBytes(32).toString("base64");
  await shared.amendRecord(NAME, { key: made }, DAY);
  return made;
}
