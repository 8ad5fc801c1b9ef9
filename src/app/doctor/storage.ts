import { constants } from "node:fs";
import { access } from "node:fs/promises";
import { nearestExisting } from "../../adapters/store/disk.ts";
import type { Redis } from "../../adapters/store/redis.ts";
import { StoreAway, unlessAway } from "../../ports/cache.ts";
import { createLog } from "../log.ts";
import type { Settings } from "../settings.ts";
import { type Check, type Finding, finding } from "./check.ts";

const FOLDER = "data folder";
const MEND = "Change its permissions, or choose another with PERRON_DATA_DIR.";

const allows = (path: string, mode: number) =>
  access(path, mode).then(
    () => true,
    () => false,
  );

export const dataFolderCheck = (folder: string): Check => ({
  subject: FOLDER,
  async run() {
    const existing = nearestExisting(folder);
    if (!(await allows(existing, constants.R_OK | constants.X_OK))) {
      return [finding("failed", FOLDER, `${existing} cannot be read. ${MEND}`)];
    }
    // A read-only folder still serves the feeds that it has.
    if (!(await allows(existing, constants.W_OK))) {
      return [
        finding("warning", FOLDER, `${existing} cannot be written to, so no feed can be added or updated. ${MEND}`),
      ];
    }
    return [finding("ok", FOLDER, existing === folder ? folder : `${folder} will be made when a feed is added.`)];
  },
});

const REDIS = "Redis";

export function redisChecks({ redisUrl: url, access, booking }: Settings): Check[] {
  if (!url) return [];
  const weakKey = "What it holds of a signed-in person is encrypted under their id alone. Set PERRON_DATA_KEY.";
  const keyed = access.issuer && !booking.dataKey ? [finding("warning", REDIS, weakKey)] : [];
  async function run(): Promise<Finding[]> {
    const { openRedis } = await import("../../adapters/store/redis.ts");
    const redis = openRedis({ url: String(url), prefix: "", log: createLog("silent") });
    try {
      await redis.ask((client) => client.eval("return 1", 0));
      return [finding("ok", REDIS, "It answers, and runs scripts."), ...keyed, ...(await cautions(redis))];
    } catch (error) {
      if (!(error instanceof StoreAway)) throw error;
      const text = `It cannot be used (${error.message}). Check that it runs, and the address, password and database in PERRON_REDIS_URL.`;
      return [finding("failed", REDIS, text)];
    } finally {
      redis.close();
    }
  }
  return [{ subject: REDIS, run }];
}

async function cautions({ ask }: Redis): Promise<Finding[]> {
  const setting = async (name: string) =>
    ((await ask((client) => client.config("GET", name)).catch(unlessAway)) as string[] | undefined)?.[1];
  const [save, appendOnly, maxMemory, policy] = await Promise.all(
    ["save", "appendonly", "maxmemory", "maxmemory-policy"].map(setting),
  );
  const texts =
    save === undefined
      ? ["It does not show its settings. See that it writes nothing to disk and has a memory limit."]
      : [
          (save !== "" || appendOnly === "yes") &&
            'It writes to disk, where the current places of travellers do not belong. Set `save ""` and `appendonly no`.',
          (maxMemory === "0" || policy === "noeviction") &&
            "It makes no room when it fills up. Set `maxmemory`, and `maxmemory-policy volatile-lru`.",
        ];
  return texts.filter((text) => text !== false).map((text) => finding("warning", REDIS, text));
}
