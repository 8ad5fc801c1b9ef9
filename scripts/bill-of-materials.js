import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./project.js";

/** In CycloneDX, for scanners: `npm audit` does not see what is bundled. It has no time stamp, so builds stay alike. */
export function billOfMaterials(packages) {
  const { name, version, license } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const bill = {
    bomFormat: "CycloneDX",
    specVersion: "1.6",
    version: 1,
    metadata: { component: component("application", { name, version, licence: license }) },
    components: packages.map((one) => component("library", one)),
  };
  return `${JSON.stringify(bill, null, 2)}\n`;
}

function component(type, { name, version, licence }) {
  const purl = `pkg:npm/${name.replace("@", "%40")}@${encodeURIComponent(version)}`;
  // As a name, since not every package states an SPDX id.
  return { type, "bom-ref": purl, name, version, purl, licenses: licence && [{ license: { name: licence } }] };
}
