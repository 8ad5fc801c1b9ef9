import { isGuessable } from "../guessable.ts";
import { hostName, listOf, type SettingKind, secret, type Variable, wholeNumber } from "../setting-kinds.ts";

export interface MonitoringSettings {
  metricsKey?: string;
  sentryDsn?: string;
  /** The services that are told a call's trace. Absent: those on this machine, and the operator's own MOTIS. */
  traceHosts?: string[];
  /** How long a stopping server stays open while it says that it is not ready. Absent: by where it listens. */
  drainSeconds?: number;
}

const sentryDsn: SettingKind<string> = {
  allowed: "a project's DSN, as in https://KEY@HOST/PROJECT_NUMBER",
  personal: true,
  parse: (text) => (/^https?:\/\/\w+(:\w*)?@[\w.-]+(:\d+)?(\/[\w-]+)*\/\d+$/.test(text) ? text : undefined),
};

const unguessable: SettingKind<string> = {
  ...secret,
  parse: (text) => (isGuessable(text.trim()) ? undefined : secret.parse(text)),
};

export const readMonitoringSettings = (variable: Variable): MonitoringSettings => ({
  /** The bearer token that opens [`/metrics`](../operating.md#metrics). */
  metricsKey: variable("PERRON_METRICS_KEY", unguessable),
  /** Where [errors are reported](../operating.md#logs-and-traces). */
  sentryDsn: variable("PERRON_SENTRY_DSN", sentryDsn),
  /**
   * The services that are told a call's [trace](../operating.md#logs-and-traces).
   * @default This machine, and the host of `PERRON_MOTIS_URL`
   */
  traceHosts: variable("PERRON_TRACE_HOSTS", listOf(hostName)),
  /** How long a [stopping](../operating.md#stopping) server stays open. @default 0 on loopback, otherwise 5 */
  drainSeconds: variable("PERRON_DRAIN_SECONDS", wholeNumber(0, 300)),
});
