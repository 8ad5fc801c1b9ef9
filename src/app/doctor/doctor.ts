import type { ImportProgress } from "../../ports/feed-admin.ts";
import type { Log } from "../../ports/log.ts";
import { createLog } from "../log.ts";
import { formationService, sourcesInUse } from "../services.ts";
import { type Flags, inspectSettings, type Settings } from "../settings.ts";
import { type Wiring, wire } from "../wiring.ts";
import { type Check, type Finding, finding, runChecks } from "./check.ts";
import { feedsCheck } from "./feeds.ts";
import { memoryCheck } from "./memory.ts";
import { providerChecks } from "./providers.ts";
import { sellingChecks } from "./selling.ts";
import { formationCheck, sourceCheck } from "./services.ts";
import { settingsFindings } from "./settings.ts";
import { dataFolderCheck, redisChecks } from "./storage.ts";

/** What `perron doctor` reports. */
export async function examine(env: NodeJS.ProcessEnv, flags: Flags, onProgress?: ImportProgress): Promise<Finding[]> {
  const inspected = inspectSettings(env, flags);
  const findings = settingsFindings(inspected);
  // In place of a wrong setting its default would be checked, and a service asked that the operator never chose.
  if (inspected.faults.length > 0) {
    return [...findings, finding("warning", "the rest", "Not checked until the settings are mended.")];
  }
  const { settings } = inspected;
  const log = createLog(settings.logLevel ?? "silent");
  const wiring = wire(settings, log);
  const checks = await checksFor(settings, log, wiring, onProgress);
  return [...findings, ...(await runChecks(checks).finally(wiring.stopListening))];
}

/** Whatever an installation relies on has a line here. */
async function checksFor(settings: Settings, log: Log, wiring: Wiring, onProgress?: ImportProgress): Promise<Check[]> {
  const { catalogue, clock, connect, feedsReady, metrics, source } = wiring;
  // Before any time limit runs. What goes wrong here, the check of the feeds meets again and reports.
  await feedsReady(onProgress).catch(() => {});
  const inUse = sourcesInUse(settings);
  const formation = inUse.includes("ojp") && formationService(settings);
  const services = inUse.filter((name) => name !== "feeds");
  return [
    dataFolderCheck(settings.dataDir),
    ...(inUse.includes("feeds") ? [feedsCheck(await catalogue(), clock, services.length === 0)] : []),
    ...services.map((name) => sourceCheck(name, () => source(name), settings)),
    ...(formation ? [formationCheck(await connect(), clock, formation)] : []),
    ...(await providerChecks({ settings, clock, log, connect, metrics })),
    ...redisChecks(settings),
    memoryCheck(settings),
    ...sellingChecks(settings),
  ];
}
