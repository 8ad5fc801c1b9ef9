import { PROFILE_NAMES } from "../../src/mcp/profiles/profile.ts";
import { settingsPage } from "./settings.js";
import { toolsPage } from "./tools.js";

/** Each page's text, by its path in the project. */
export async function referencePages(root) {
  const pages = new Map([["docs/reference/settings.md", settingsPage(root)]]);
  for (const profile of PROFILE_NAMES) {
    pages.set(`docs/reference/${profile === "perron" ? "tools" : profile}.md`, await toolsPage(profile));
  }
  return pages;
}
