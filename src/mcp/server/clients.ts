/** A client either starts Perron, or reaches one that runs. */
type Launch = { command: string; args: string[] };
type Remote = { url: string; headers?: Record<string, string> };

/** Where each assistant keeps its servers, and in what form. */
export const CLIENTS = {
  claude: {
    file: "claude_desktop_config.json (Claude Desktop) or your project's .mcp.json (Claude Code)",
    configuration: (perron: Launch) => ({ mcpServers: { perron } }),
  },
  cursor: {
    file: "~/.cursor/mcp.json or your project's .cursor/mcp.json",
    configuration: (perron: Launch | Remote) => ({ mcpServers: { perron } }),
  },
  vscode: {
    file: "your project's .vscode/mcp.json",
    configuration: (perron: Launch | Remote) => ({
      servers: { perron: { type: "url" in perron ? "http" : "stdio", ...perron } },
    }),
  },
};
