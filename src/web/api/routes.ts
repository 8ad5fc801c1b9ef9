import { Hono } from "hono";
import { fixedResourcesOf, type Profile, templatesOf } from "../../mcp/profiles/profile.ts";
import { listingOfPrompt } from "../../mcp/prompts/serve-prompts.ts";
import type { ToolDispatcher } from "../../mcp/server/dispatcher.ts";
import type { Tool } from "../../mcp/server/tool.ts";
import type { AccessControl } from "../access/access-control.ts";
import { useOfMethod } from "../access/allowances.ts";
import { Refusal } from "../access/refusal.ts";
import { callTool, refused } from "./call.ts";

export interface ApiParts {
  profile: Profile;
  dispatcher: ToolDispatcher;
  version: string;
}

/** The tools and listings as plain JSON, for callers that speak no MCP. */
export function apiRoutes(
  { profile, dispatcher, version }: ApiParts,
  accessControl: AccessControl,
  needsSignIn: boolean,
): Hono {
  const routes = new Hono();
  const documents = {
    "/mcp/tools": () => ({ tools: dispatcher.listing }),
    "/mcp/resources": () => ({ resources: fixedResourcesOf(profile), resourceTemplates: templatesOf(profile) }),
    "/mcp/prompts": () => ({
      prompts: profile.prompts.map(listingOfPrompt),
    }),
    "/openapi.json": () => openApiOf(profile, version, needsSignIn),
    ...profile.documents,
  };
  for (const [path, document] of Object.entries(documents)) {
    routes.get(path, async (context) => {
      try {
        const refusal = await (await accessControl.enter(context)).count(useOfMethod("GET"));
        return refusal ? refused(refusal) : context.json(document());
      } catch (error) {
        if (error instanceof Refusal) return refused(error);
        throw error;
      }
    });
  }
  routes.post("/mcp/tools/:name", (context) => callTool(context, context.req.param("name"), dispatcher, accessControl));
  routes.all("/mcp/tools/:name", (context) => context.text("POST the arguments as JSON.\n", 405, { allow: "POST" }));
  return routes;
}

/** The tools' routes, from the same definitions as `tools/list`. */
function openApiOf({ server, instructions, tools }: Profile, version: string, needsSignIn: boolean): object {
  return {
    openapi: "3.1.0",
    info: { title: server.title, version: server.version ?? version, description: instructions },
    servers: [{ url: "/" }],
    security: needsSignIn ? [{ bearer: [] }] : [],
    paths: Object.fromEntries(tools.map((tool) => [`/mcp/tools/${tool.name}`, { post: operationOf(tool) }])),
    components: { schemas: { Failure: FAILURE }, securitySchemes: { bearer: { type: "http", scheme: "bearer" } } },
  };
}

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
