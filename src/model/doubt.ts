import type { Notice } from "./notice.ts";
import { isoTime } from "./time.ts";
import type { Service } from "./trip.ts";

/** What to say of a run's live data that is not taken at its word. `zone` is that of the stop concerned. */
export function doubtNotes({ doubt, cancelled }: Service, zone: string): Notice[] {
  if (!doubt || cancelled) return [];
  switch (doubt.kind) {
    case "outdated": {
      const { reported, keepsDelay, was } = doubt;
      return [{ code: "run_report_old", time: isoTime(reported, zone), keepsDelay, was: keepsDelay ? undefined : was }];
    }
    case "implausible":
      return [{ code: "run_report_implausible", minutes: Math.abs(doubt.minutes), isEarly: doubt.minutes < 0 }];
    case "unusable":
      return [{ code: "run_report_unusable" }];
  }
}
