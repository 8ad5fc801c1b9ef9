import * as z from "zod/v4";
import { quoted } from "../../../../lib/text.ts";
import { WordedError } from "../../../../model/worded-error.ts";
import type { UserContext } from "../../../../ports/context.ts";
import type { Travel } from "../../../../travel/travel.ts";
import type { Note } from "../../../notices/say.ts";
import { SavedPlaces } from "../schemas.ts";
import { contextTool, NO_ARGUMENTS, recordTool, words } from "../tool.ts";
import { type Field, MEANINGS, SAVED_AS } from "../user-context.ts";

const ASKED_AS = { origin: "from", location: "here", destination: "to" } as const;

const replies = () => import("../replies/context.ts");

export const getUserContext = recordTool({
  name: "get_user_context",
  title: "Show the saved places",
  description: "The user's origin, location and destination, as far as they are set. Call it before asking for one.",
  input: NO_ARGUMENTS,
  output: SavedPlaces,
  run: (_args, travel, context) => travel.savedContext(context),
  presenter: async () => (await replies()).presentContext,
});

export const setPlace = (field: Field) =>
  contextTool({
    name: `set_${field}`,
    title: `Save the ${field}`,
    description: `Saves ${MEANINGS[field]}, when they have said so.`,
    input: z.object({ [field]: words("A stop, address or lat,lon") }),
    run: (args, travel, context) => save(field, String(args[field]), travel, context),
  });

export const elicitPlace = (field: Field) =>
  contextTool({
    name: `elicit_${field}`,
    title: `Ask for the ${field}`,
    description: `Asks ${MEANINGS[field]} and saves the answer, unless that is set already.`,
    input: NO_ARGUMENTS,
    async run(_args, travel, context) {
      const { saved } = await travel.savedContext(context);
      const known = saved[SAVED_AS[field]];
      if (known) return [`The ${field} is already set to ${quoted(known.name)}. Call set_${field} to change it.`];
      const dialog = { code: "ask_place", which: ASKED_AS[field] } as const;
      const answer = context.elicit?.({ kind: "text", field, dialog, language: saved.language });
      if (answer) return save(field, answer, travel, context);
      const fault = context.elicit ? `The user gave no ${field}.` : "This client cannot show the user a form.";
      throw new WordedError("INVALID_INPUT", `${fault} If they name it in the conversation, call set_${field}.`);
    },
  });

export const resetContext = contextTool({
  name: "reset_context",
  title: "Forget the saved places",
  description: "Clears the origin, location and destination.",
  input: NO_ARGUMENTS,
  async run(_args, travel, context) {
    const { remembered } = await travel.setContext({ clear: Object.values(SAVED_AS) }, context);
    await travel.followed.follow([], context);
    return [
      remembered
        ? "The origin, location and destination are cleared."
        : "Nothing was remembered, as this connection has no session, so there is nothing to clear.",
    ];
  },
});

async function save(field: Field, place: string, travel: Travel, context: UserContext): Promise<Note[]> {
  const reply = await travel.setContext({ [SAVED_AS[field]]: place }, context);
  return (await replies()).savedNotes(field, reply);
}
