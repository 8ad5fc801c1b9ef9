/** The form of each setting's field. Which settings there are, and what they mean, is said once, in server.json. */
const FIELDS = {
  PERRON_CONTACT: { title: "Contact" },
  PERRON_DEMO: { title: "Demo", type: "boolean", default: false },
  PERRON_DATA_DIR: { title: "Data folder", type: "directory" },
  PERRON_OJP_KEY: { title: "Swiss OJP key" },
  PERRON_HOME: { title: "Home" },
  PERRON_WORK: { title: "Work" },
};

const keyOf = (variable) => variable.replace("PERRON_", "").toLowerCase();

/** A host passes on the placeholder of a field that has no value and no default, while Perron takes "" for unset. */
const fieldOf = ({ name, description, isSecret = false }) => ({
  type: "string",
  default: "",
  description,
  sensitive: isSecret,
  ...FIELDS[name],
});

/** The desktop extension's manifest, from package.json, server.json and the tools as the server lists them. */
export function manifestOf({ name, version, description, license, engines, bin }, { title, packages }, tools) {
  const variables = packages[0].environmentVariables;
  return {
    manifest_version: "0.3",
    name,
    display_name: title,
    version,
    description,
    author: { name: `The ${title} contributors` },
    license,
    server: {
      type: "node",
      entry_point: bin.perron,
      mcp_config: {
        command: "node",
        args: [`\${__dirname}/${bin.perron}`],
        env: Object.fromEntries(variables.map(({ name }) => [name, `\${user_config.${keyOf(name)}}`])),
      },
    },
    user_config: Object.fromEntries(variables.map((variable) => [keyOf(variable.name), fieldOf(variable)])),
    tools: tools.map(({ name, description }) => ({ name, description })),
    // The demo adds the booking tools.
    tools_generated: true,
    prompts_generated: true,
    compatibility: { platforms: ["darwin", "win32", "linux"], runtimes: { node: engines.node } },
  };
}
