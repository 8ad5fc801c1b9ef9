import type { TextResourceContents } from "@modelcontextprotocol/server";
import type { AppView } from "./catalogue.ts";

/** The folder `page`, bundled when the command is built: see scripts/views.js. */
declare const VIEW_SCRIPT: string;
declare const VIEW_STYLE: string;

/** It asks for no domain, so the host's policy lets it load nothing. */
export const documentOf = ({ name, uri }: AppView): TextResourceContents => ({
  uri,
  mimeType: "text/html;profile=mcp-app",
  _meta: { ui: { prefersBorder: true } },
  text: `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>Perron</title>
<style>${VIEW_STYLE}</style>
<body data-view="${name}">
<script>${VIEW_SCRIPT}</script>
</body>
</html>`,
});
