import type { ContextPlace } from "../../model/saved-context.ts";
import type { UserContext } from "../../ports/context.ts";

const ARGUMENTS = {
  from: { standIns: ["origin", "here"], label: "From", message: "Where does your journey start?" },
  to: { standIns: ["destination"], label: "To", message: "Where do you want to go?" },
  stop: { standIns: ["here"], label: "Stop", message: "Which stop or station do you mean?" },
  near: { standIns: ["here"], label: "Near", message: "Around which place do you want to look?" },
} satisfies Record<string, { standIns: ContextPlace[]; label: string; message: string }>;

type PlaceArgument = keyof typeof ARGUMENTS;

/** The name of the saved place that stands in for a missing argument. The reply will say so. */
export async function standIn(argument: PlaceArgument, context: UserContext): Promise<ContextPlace | undefined> {
  for (const name of ARGUMENTS[argument].standIns) {
    if (!(await context.saved?.(name))) continue;
    context.assumed?.(argument, name);
    return name;
  }
  return undefined;
}

/** The words for a place that is needed: as given, or else from the context, or else from the traveller. */
export async function wordsFor(
  argument: PlaceArgument,
  given: string | undefined,
  context: UserContext,
): Promise<string | undefined> {
  if (given?.trim()) return given;
  const { label, message } = ARGUMENTS[argument];
  return (await standIn(argument, context)) ?? context.elicit?.({ kind: "text", label, message });
}
