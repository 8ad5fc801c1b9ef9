import type { Profile } from "../../mcp/profiles/profile.ts";
import type { Tool } from "../../mcp/server/tool.ts";

const FAILURE = {
  type: "object",
  required: ["error"],
  properties: {
    error: {
      type: "object",
      required: ["code", "message", "retryable", "trace_id"],
      properties: {
        code: { type: "string" },
        message: { type: "string", description: "What happened, and what to do next." },
        retryable: { type: "boolean" },
        trace_id: { type: "string" },
      },
    },
  },
};

const json = (schema: object) => ({ "application/json": { schema } });

/** The tools' routes, from the same definitions as `tools/list`. */
export function openApiOf({ server, instructions, tools }: Profile, version: string, needsSignIn: boolean): object {
  return {
    openapi: "3.1.0",
    info: { title: server.title, version: server.version ?? version, description: instructions },
    servers: [{ url: "/" }],
    security: needsSignIn ? [{ bearer: [] }] : [],
    paths: Object.fromEntries(tools.map((tool) => [`/mcp/tools/${tool.name}`, { post: operationOf(tool) }])),
    components: { schemas: { Failure: FAILURE }, securitySchemes: { bearer: { type: "http", scheme: "bearer" } } },
  };
}

const operationOf = ({ listing, failed }: Tool) => ({
  operationId: listing.name,
  summary: listing.title,
  description: listing.description,
  requestBody: { required: Boolean(listing.inputSchema.required?.length), content: json(listing.inputSchema) },
  responses: {
    200: { description: "The structured reply.", content: json(listing.outputSchema ?? { type: "object" }) },
    default: {
      description: failed ? "A failure, in the form of the tool's profile." : "A failure.",
      content: json(failed ? { type: "object" } : { $ref: "#/components/schemas/Failure" }),
    },
  },
});
