import { plainText, quoted } from "../../../lib/text.ts";
import type { Coach, Formation } from "../../../model/trip.ts";
import { codeText, joined } from "../../text/words.ts";

const CLASS_WORDS = { first: "1st", second: "2nd", mixed: "1st and 2nd" };

/** A line for each sector of the platform, since that is what a traveller walks to. */
export function formationText({ stopName, coaches }: Formation): string[] {
  const sectors: { sector: string | undefined; coaches: Coach[] }[] = [];
  for (const coach of coaches) {
    const last = sectors.at(-1);
    if (last && last.sector === coach.sector) last.coaches.push(coach);
    else sectors.push({ sector: coach.sector, coaches: [coach] });
  }
  return [
    "",
    `Coaches at ${quoted(stopName)}:`,
    ...sectors.map(
      ({ sector, coaches }) => `   ${sector ? `sector ${codeText(sector)}: ` : ""}${coaches.map(coachText).join("; ")}`,
    ),
  ];
}

function coachText({ number, class: travelClass, features }: Coach): string {
  const facts = joined([
    travelClass && CLASS_WORDS[travelClass],
    ...features.map((one) => plainText(one).replaceAll("_", " ")),
  ]);
  return joined([number ? `no. ${codeText(number)}` : "coach", facts && `(${facts})`], " ");
}
