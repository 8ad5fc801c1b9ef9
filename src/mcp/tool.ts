import type { ToolAnnotations, Tool as ToolListing } from "@modelcontextprotocol/server";
import * as z from "zod/v4";
import type { Customer, Shop } from "../booking/shop/questions.ts";
import type { Reply } from "../core/reply.ts";
import type { Caller, Paged, Travel } from "../travel/questions.ts";
import { type JsonSchema, readArguments } from "./arguments.ts";
import { budgetFor, type Draft, fitted } from "./budget.ts";
import { Envelope } from "./shapes/schemas.ts";

/** A tool's own part of a reply, as structure and as text. What all replies share is added around it. */
export interface Presentation<Fields> {
  fields: Fields;
  lines: string[];
  /** How many journeys, departures, places or stops it shows. */
  rows: number;
  notes?: string[];
  /** What the cursor leads to, if not to later rows. */
  onward?: string;
}

export type Presenter<Answer, Fields> = (answer: Answer, view: View) => Presentation<Fields>;

export interface View {
  full: boolean;
  /** A tool that has no `limit` to ask again with must leave out rows beyond this by itself. */
  maxRows?: number;
}

interface Definition<UseCases, Input extends z.ZodObject, Output extends z.ZodObject, Answer> {
  name: string;
  title: string;
  description: string;
  annotations: ToolAnnotations;
  input: Input;
  output: Output;
  ask(args: z.output<Input>, useCases: UseCases, caller: Caller & Customer): Promise<Answer>;
  /** Cheaper arguments for the same page, should it have to be shortened. */
  samePage?(answer: Answer): z.output<Input>;
  /** Loaded on first use, since showing a time needs the zone library and `tools/list` does not. */
  presenter(): Promise<Presenter<Answer, z.output<Output>>>;
}

export interface Setting
  extends Pick<Customer, "signal" | "deadline" | "progress" | "user" | "subject" | "inquire" | "offerLink"> {
  demo: boolean;
}

export interface ToolReply {
  text: string;
  structured: Record<string, unknown>;
}

export interface Tool<UseCases> {
  listing: ToolListing;
  run(args: unknown, load: () => Promise<UseCases>, setting: Setting): Promise<ToolReply>;
}

/** Arguments that mean the same in every tool that takes them, and are acted on here. */
interface SharedArguments {
  language?: string;
  limit?: number;
  detail?: string;
}

export const READ_ONLY: ToolAnnotations = { readOnlyHint: true, destructiveHint: false, openWorldHint: true };

type Define<UseCases> = <Input extends z.ZodObject, Output extends z.ZodObject, Answer extends Reply & Paged>(
  definition: Definition<UseCases, Input, Output, Answer>,
) => Tool<UseCases>;

export const defineTool: Define<Travel> = define;
export const defineBookingTool: Define<Shop> = define;

function define<UseCases, Input extends z.ZodObject, Output extends z.ZodObject, Answer extends Reply & Paged>(
  definition: Definition<UseCases, Input, Output, Answer>,
): Tool<UseCases> {
  const { name, title, description, annotations, input, output } = definition;
  let listed: (ToolListing & { inputSchema: JsonSchema }) | undefined;
  // On first use, so that a server which sells nothing does not pay for the booking tools' schemas at start.
  function listing() {
    listed ??= {
      name,
      title,
      description,
      inputSchema: jsonSchema(input),
      outputSchema: jsonSchema(output.extend(Envelope.shape)),
      annotations,
    };
    return listed;
  }
  const takesLimit = "limit" in input.shape;

  async function run(raw: unknown, load: () => Promise<UseCases>, { demo, ...caller }: Setting): Promise<ToolReply> {
    const args = readArguments(raw, input, listing().inputSchema);
    const { language, limit, detail }: SharedArguments = args;
    const [useCases, present, { enveloped }] = await Promise.all([
      load(),
      definition.presenter(),
      import("./replies/envelope.ts"),
    ]);
    const ask = (question: typeof args) => {
      caller.signal.throwIfAborted();
      return definition.ask(question, useCases, { ...caller, language });
    };
    const first = await ask(args);

    async function draft(view: View): Promise<Draft> {
      // A cursor points past the last row of its page, so a shorter page has to be asked for, not cut.
      const askAgain = takesLimit && view.maxRows !== undefined;
      const answer = askAgain ? await ask({ ...(definition.samePage?.(first) ?? args), limit: view.maxRows }) : first;
      const presentation = present(answer, view);
      const notes = [
        ...(presentation.notes ?? []),
        ...(askAgain ? [`Shortened to ${presentation.rows} to keep the reply small.`] : []),
        ...(detail === "full" && !view.full ? ["Full detail would be too long, so this reply is brief."] : []),
      ];
      return { rows: presentation.rows, reply: enveloped({ ...presentation, notes }, answer, demo) };
    }

    const full = detail === "full";
    return fitted(draft, full, budgetFor(limit === undefined && !full));
  }

  return {
    get listing() {
      return listing();
    },
    run,
  };
}

/** Read as input, an object allows unknown fields. With no `$schema`, MCP takes the dialect to be 2020-12. */
function jsonSchema(schema: z.ZodObject): JsonSchema & ToolListing["inputSchema"] {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, { io: "input" });
  return json as JsonSchema & ToolListing["inputSchema"];
}
