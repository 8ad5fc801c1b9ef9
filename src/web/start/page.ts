import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import { CLIENTS } from "../../mcp/server/clients.ts";
import type { shapeSourceStatus } from "../../mcp/shapes/provenance.ts";
import type { LiveStatus } from "../../ports/source.ts";
import type { Markup } from "../pages/views/layout.ts";
import { STYLE } from "../pages/views/style.ts";

/** What anyone may know of this server. */
export interface Facts {
  title: string;
  version: string;
  demo: boolean;
  /** Absent while they are not known. */
  sources?: ShownSource[];
  profiles: string[];
  selling?: "test" | "live";
  signIn: { byAccount: boolean; byKey: boolean };
  tools: { name: string; title?: string }[];
}

type ShownSource = ReturnType<typeof shapeSourceStatus>;

const START_STYLE = `${STYLE}
h3 { font-size: 1rem; }
.card > h3 { margin-top: 1.4rem; }
h3 + * { margin-top: .3rem !important; }
pre { padding: .75rem; border-radius: .5rem; background: var(--page); font-size: .85rem; white-space: pre-wrap; user-select: all; }
pre code { font-weight: 400; }
dt code { font-size: .9rem; }
`;

export const POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${createHash("sha256").update(START_STYLE).digest("base64")}'`,
  "form-action 'none'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

const LIVE_DATA: Record<LiveStatus["state"], string> = {
  not_asked_yet: "Live data is set up, and has not been asked for yet.",
  fresh: "Live data is coming in.",
  stale: "Its live data is out of date.",
  failing: "Its live data is failing.",
};

const SELLING = {
  none: "Not sold here.",
  test: "Test tickets only: no money moves, and they are not valid for travel.",
  live: "Sold here, for real money.",
};

export function startPage(facts: Facts, origin: string): Markup {
  const { title, version, demo, tools } = facts;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(START_STYLE)}</style>
</head>
<body>
<header>
  ${demo && html`<p class="sandbox">Demo: the timetable and its delays are invented. Do not travel by them.</p>`}
  <div class="bar"><span class="brand">${title}</span></div>
</header>
<main class="wide">
  <div class="lead">
    <h1>Public transport for your assistant</h1>
    <p>This is an MCP server. Connect an assistant to <code>${origin}/mcp</code>, then ask it about your journey.</p>
  </div>
  <div class="body">
    <section class="card"><h2>What it covers</h2>${coverage(facts)}</section>
    <section class="card"><h2>Connect a client</h2>${connecting(facts, origin)}</section>
  </div>
  <div class="summary">
    <section class="card"><h2>This server</h2><dl>
      <dt>Sign-in</dt><dd>${signInOf(facts)}</dd>
      <dt>Tickets</dt><dd>${SELLING[facts.selling ?? "none"]}</dd>
      <dt>Profiles</dt><dd>${facts.profiles.join(", ")}</dd>
    </dl></section>
    <section class="card"><h2>Tools</h2><dl>
      ${tools.map(({ name, title }) => html`<dt><code>${name}</code></dt><dd class="muted">${title}</dd>`)}
    </dl></section>
  </div>
</main>
<footer>Perron ${version}</footer>
</body>
</html>`;
}

function coverage({ sources, demo }: Facts): Markup {
  if (!sources) return html`<p>This is not known just now. The timetables may still be loading.</p>`;
  if (sources.length === 0)
    return html`<p>Nothing yet. Whoever runs this server can add a timetable with <code>perron feeds add</code>.</p>`;
  return html`${sources.map((source) => sourceEntry(source, demo))}`;
}

/** A problem's own words are for the operator, and may name a file or a private host. */
const sourceEntry = ({ name, coverage, attribution, live, problem }: ShownSource, demo: boolean): Markup =>
  html`<h3>${name}</h3>
  <p>${coverage}. ${demo ? "Its delays follow a script." : live ? LIVE_DATA[live.state] : "No live data."}
    ${problem && html`<span class="uncovered">This source has a problem. Whoever runs the server can see it with <code>perron doctor</code>.</span>`}
    <small>${attribution}</small></p>`;

function signInOf({ signIn: { byAccount, byKey } }: Facts): string {
  if (byAccount) return `Needed. Your client opens the sign-in page${byKey ? ", or sends an API key" : ""}.`;
  return byKey ? "Needed. Ask whoever runs this server for an API key." : "Not needed.";
}

const block = (text: string): Markup => html`<pre><code>${text}</code></pre>`;

/** What to type or paste into each client, for the server at this origin. */
function connecting({ signIn, tools, demo }: Facts, origin: string): Markup {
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
