import { html } from "hono/html";
import { CLIENTS } from "../../mcp/server/clients.ts";
import type { Markup } from "../pages/views/layout.ts";
import type { Facts } from "./facts.ts";

const block = (text: string): Markup => html`<pre><code>${text}</code></pre>`;

/** What to type or paste into each client, for the server at this origin. */
export function connecting({ signIn, tools, demo }: Facts, origin: string): Markup {
  const url = `${origin}/mcp`;
  // With an issuer, an MCP client finds the sign-in by itself.
  const headers = signIn.byKey && !signIn.byAccount ? { Authorization: "Bearer YOUR_KEY" } : undefined;
  const header = (value?: string) => (value ? ` --header "Authorization: ${value}"` : "");
  const forCurl = header(headers?.Authorization ?? (signIn.byAccount ? "Bearer YOUR_TOKEN" : undefined));

  const inFile = ({ file, configuration }: (typeof CLIENTS)["cursor" | "vscode"]) =>
    html`<p>Merge this into ${file}:</p>${block(JSON.stringify(configuration({ url, headers }), null, 2))}`;

  // A custom connector is called from Claude's servers, not from the desktop, and has no field for a key.
  const desktop =
    origin.startsWith("https:") && !headers
      ? html`<p>If this server is on the public internet, add it under Settings, Connectors as a custom connector:</p>${block(url)}`
      : html`<p>Its connectors need a public https address and take no API key. It can start a Perron on your own
          computer instead; this prints the configuration:</p>${block(`perron connect claude${demo ? " --demo" : ""}`)}`;

  const board =
    tools.some(({ name }) => name === "get_departures") &&
    block(`curl "${url}/tools/get_departures"${forCurl} --json '{"stop": "${demo ? "Bern" : "YOUR STOP"}"}'`);

  return html`<h3>Claude Code</h3>${block(`claude mcp add --transport http perron "${url}"${header(headers?.Authorization)}`)}
    <h3>Claude Desktop</h3>${desktop}
    <h3>Cursor</h3>${inFile(CLIENTS.cursor)}
    <h3>VS Code</h3>${inFile(CLIENTS.vscode)}
    <h3>Plain HTTP</h3><p>Each tool also takes JSON, as <code>/openapi.json</code> describes.</p>
    ${block(`curl "${url}/tools"${forCurl}`)}${board}`;
}
