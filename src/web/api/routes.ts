import { Hono } from "hono";
import { fixedResourcesOf, type Profile, templatesOf } from "../../mcp/profiles/profile.ts";
import { listingOfPrompt } from "../../mcp/prompts/serve-prompts.ts";
import type { ToolDispatcher } from "../../mcp/server/dispatcher.ts";
import type { AccessControl } from "../access/access-control.ts";
import { useOfMethod } from "../access/allowances.ts";
import { Refusal } from "../access/refusal.ts";
import { callTool, refused } from "./call.ts";
import { openApiOf } from "./openapi.ts";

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
