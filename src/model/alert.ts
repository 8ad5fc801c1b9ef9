import type { Instant } from "./time.ts";

/** An operator's notice of a disruption. Its texts are plain, but outside text all the same. */
export interface Alert {
  title: string;
  text?: string;
  /** In lower case, such as `detour`, `no_service` or `significant_delays`. */
  effect?: string;
  from?: Instant;
  until?: Instant;
  url?: string;
}

/** One alert often concerns several lines and stops of a reply, which tells it once. */
export function distinctAlerts(alerts: readonly Alert[]): Alert[] {
  return [...new Map(alerts.map((alert) => [`${alert.title}\n${alert.text}`, alert])).values()];
}
