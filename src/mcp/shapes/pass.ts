import type { Pass, PassCover } from "../../model/pass.ts";
import type * as Public from "./schemas.ts";

const PASS_NAMES: Record<Pass, string> = {
  deutschlandticket: "Deutschlandticket",
  klimaticket: "KlimaTicket",
  ga: "GA Travelcard",
};

export const shapePass = (cover: PassCover): Public.Leg["pass"] => ({ covered: cover.covered, name: nameOf(cover) });

/** Never a plain yes: the tariff decides, and a wrong yes gets someone fined. */
export function passNote(cover: PassCover): string {
  const verdict = {
    yes: `likely covered by ${nameOf(cover) ?? "a pass"}`,
    no: "NOT covered",
    unknown: "cover unknown",
  }[cover.covered];
  return `Pass: ${verdict}${cover.reason ? ` (${cover.reason.replace(/\.$/, "")})` : ""}.`;
}

const nameOf = ({ covered, passes }: PassCover): string | undefined =>
  (covered === "yes" && passes.map((pass) => PASS_NAMES[pass]).join(" and ")) || undefined;
