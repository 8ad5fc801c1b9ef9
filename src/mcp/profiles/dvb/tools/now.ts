import { translate } from "../../translation.ts";
import { DRESDEN_ZONE } from "../dresden.ts";
import { failed, NO_ARGUMENTS, SELF_CONTAINED, sentence } from "../tool.ts";

export const now = translate({
  name: "now",
  kind: "travel",
  title: "The time in Dresden",
  description: "The current time in Dresden, in RFC 3339. The other tools take it by default.",
  annotations: SELF_CONTAINED,
  input: NO_ARGUMENTS,
  failed,
  async run(_args, { clock }) {
    const { isoTime } = await import("../../../../model/time.ts");
    return sentence(isoTime(clock(), DRESDEN_ZONE));
  },
});
