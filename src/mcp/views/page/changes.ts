import type { Journey, Leg } from "../../shapes/schemas.ts";
import { dotted, el } from "./dom.ts";
import { durationText, minutesFrom } from "./formats.ts";
import { tag } from "./frame.ts";
import type { Connection } from "./replies.ts";
import { actual } from "./service.ts";
import { words } from "./words/words.ts";

type Change = Pick<Connection, "minutes" | "status"> & { stop: string; onto: Leg };

/** A checked connection counts before the legs' times, which know of no reported delay. */
export function changesOf({ legs }: Journey, checked: Connection[] = []): Change[] {
  const rides = legs.filter(({ mode }) => mode !== "walk");
  return rides.flatMap((ride, index) => {
    const off = rides[index - 1]?.to;
    if (!off || ride.stay_aboard) return [];
    const minutes = Math.floor(minutesFrom(actual(off), actual(ride.from)));
    // A plan tells of a tight change only in this note.
    const isTight = ride.notes?.some((note) => note.startsWith("TIGHT:"));
    const byTimes = { minutes, status: minutes < 0 ? "missed" : isTight ? "tight" : "unknown" };
    return { ...(checked.find(({ stop }) => stop.id === off.id) ?? byTimes), stop: off.name, onto: ride };
  });
}

export function changeOf({ stop, minutes, status }: Change) {
  const text = dotted(stop, minutes >= 0 && durationText(minutes));
  if (status === "missed") return tag("bad", `${words.missedChange}: ${text}`);
  if (status === "cancelled") return tag("bad", `${words.cancelled}: ${stop}`);
  if (status === "tight") return tag("warning", `${words.tightChange}: ${text}`);
  return el("span", "quiet", `${words.change}: ${text}`);
}
