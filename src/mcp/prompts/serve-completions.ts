import { type CompleteRequest, ResourceNotFoundError, type Server } from "@modelcontextprotocol/server";
import { quoted } from "../../lib/text.ts";
import { type Profile, templatesOf } from "../profiles/profile.ts";
import type { Resources } from "../resources/resources.ts";
import { promptNamed } from "./serve-prompts.ts";

export function serveCompletions(
  server: Server,
  profile: Profile,
  resources: () => Promise<Resources>,
  user: string | undefined,
): void {
  server.registerCapabilities({ completions: {} });
  server.setRequestHandler("completion/complete", async ({ params }, { mcpReq: { signal } }) => {
    const values = asksForPlace(params, profile)
      ? await (await resources()).placeNames(params.argument.value, { signal, user })
      : [];
    return { completion: { values } };
  });
}

function asksForPlace({ ref, argument }: CompleteRequest["params"], profile: Profile): boolean {
  if (ref.type === "ref/prompt") {
    return promptNamed(ref.name, profile.prompts).arguments.some(
      ({ name, isPlace }) => name === argument.name && isPlace,
    );
  }
  if (!templatesOf(profile).some(({ uriTemplate }) => uriTemplate === ref.uri)) {
    throw new ResourceNotFoundError(
      ref.uri,
      `NOT_FOUND: There is no template ${quoted(ref.uri, 80)}. List them first.`,
    );
  }
  return (
    ref.uri.includes(`{${argument.name}}`) &&
    profile.resources.some(({ placeTemplates }) => placeTemplates?.includes(ref.uri))
  );
}
