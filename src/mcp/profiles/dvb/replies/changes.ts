import { type Alert, distinctAlerts } from "../../../../model/alert.ts";
import { chooseAlerts } from "../../../shapes/alert.ts";

/** A reply tells each route change once, and its vehicles refer to them by id. */
export function listChanges(alerts: readonly Alert[]) {
  const { chosen, notes } = chooseAlerts(alerts, true);
  const idAt = (index: number) => String(index + 1);
  const isAmong = (some: Alert[], alert: Alert) => distinctAlerts([...some, alert]).length === some.length;
  return {
    Changes: chosen.map(({ alert }, index) => ({ Id: idAt(index), Title: alert.title, Description: alert.text })),
    notes,
    idsOf({ alerts: own = [] }: { alerts?: Alert[] }): string[] {
      const distinct = distinctAlerts(own);
      return chosen.flatMap(({ original }, index) => (isAmong(distinct, original) ? [idAt(index)] : []));
    },
  };
}

export type ChangeList = ReturnType<typeof listChanges>;
