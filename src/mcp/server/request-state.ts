import { createRequestStateCodec, type ServerContext } from "@modelcontextprotocol/server";
import * as z from "zod/v4";
import type { Peer } from "../resources/serve-resources.ts";

/** As long as the SDK waits for an older client's answer. */
const LASTS_SECONDS = 600;

/** Travels to the client and back, so that any instance with the same key can go on with a call that has asked. */
const State = z.object({
  answers: z.record(z.string(), z.string().nullable()),
  asked: z.string(),
  confirming: z.boolean(),
  field: z.string().optional(),
});
export type State = z.output<typeof State>;

/** Of 32 bytes or more. */
export type StateKey = () => Promise<Uint8Array>;

/** All that a state is good for. */
interface Call extends Pick<Peer, "user" | "subject"> {
  tool: string;
  args: unknown;
}

/** Signs and checks the `requestState` of one tool call. */
export function requestStateOf({ user, subject, tool, args = {} }: Call, key: StateKey, context: ServerContext) {
  const bind = () => JSON.stringify([user, subject, tool, args], inKeyOrder);
  const codec = async () => createRequestStateCodec<State>({ key: await key(), ttlSeconds: LASTS_SECONDS, bind });
  return {
    sign: async (state: State): Promise<string> => (await codec()).mint(state, context),

    /** One that is altered, too old or another call's costs only the answers in it: the person is asked again. */
    async read(): Promise<State | undefined> {
      const text = context.mcpReq.requestState();
      if (typeof text !== "string") return undefined;
      return State.safeParse(await (await codec()).verify(text, context).catch(() => undefined)).data;
    },
  };
}

/** A client need not write the arguments in the same order when it repeats a call. */
const inKeyOrder = (_: string, value: unknown): unknown =>
  typeof value === "object" && value && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
