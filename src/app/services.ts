import type { Connect } from "../adapters/http/http.ts";
import type { Clock } from "../model/time.ts";
import type { Source } from "../ports/source.ts";
import { sellsLive } from "./selling/rules.ts";
import { type Settings, SOURCE_NAMES, type SourceName } from "./settings.ts";
import { version } from "./version.ts";

export type ServiceName = Exclude<SourceName, "feeds">;

const PUBLIC_URLS = {
  motis: "https://api.transitous.org",
  vvo: "https://webapi.vvo-online.de",
  ojp: "https://api.opentransportdata.swiss/ojp20",
  swissFormation: "https://api.opentransportdata.swiss/formation",
};

export const urlOf = (service: keyof typeof PUBLIC_URLS, settings: Settings): string =>
  settings[service].url ?? PUBLIC_URLS[service];

/** In order of preference. */
export function sourcesInUse(settings: Settings): SourceName[] {
  const { demo, sources, ojp, motis } = settings;
  // The demo's invented timetable is never mixed with real data.
  if (demo) return ["feeds"];
  // Transitous, the public MOTIS, is for non-commercial use.
  const usable = { feeds: true, vvo: true, ojp: ojp.key, motis: motis.url || !sellsLive(settings) };
  return sources ?? SOURCE_NAMES.filter((name) => usable[name]);
}

/** Undefined where it would be sent the key of another host's OJP. */
export function formationService(settings: Settings): { key: string; url: string } | undefined {
  const { key, url: chosen } = settings.swissFormation;
  const url = urlOf("swissFormation", settings);
  const isItsKey = chosen || key !== settings.ojp.key || new URL(urlOf("ojp", settings)).origin === new URL(url).origin;
  return key && isItsKey ? { key, url } : undefined;
}

export const USER_AGENT = `perron/${version}`;

const isTransitous = (settings: Settings): boolean =>
  new URL(urlOf("motis", settings)).hostname === new URL(PUBLIC_URLS.motis).hostname;

/** Transitous would be asked without the contact that its terms want. */
export const lacksContact = (settings: Settings): boolean =>
  !settings.contact && sourcesInUse(settings).includes("motis") && isTransitous(settings);

/** A contact is personal, so it goes only to the kind of service that asks for one. */
const withContact =
  (connect: Connect, { contact }: Settings): Connect =>
  (service) =>
    connect(
      contact ? { ...service, headers: { ...service.headers, "user-agent": `${USER_AGENT} (${contact})` } } : service,
    );

/** Loads a service's code. Makes no request. */
export async function openService(...how: Parameters<typeof openAdapter>): Promise<Source> {
  const { withReplacements } = await import("../adapters/sources/replacements.ts");
  return withReplacements(await openAdapter(...how));
}

async function openAdapter(
  name: ServiceName,
  settings: Settings,
  ports: { connect: Connect; clock: Clock },
): Promise<Source> {
  const options = { ...ports, url: urlOf(name, settings) };
  switch (name) {
    case "motis":
      return (await import("../adapters/sources/motis/source.ts")).motisSource({
        ...options,
        connect: withContact(ports.connect, settings),
      });
    case "vvo":
      return (await import("../adapters/sources/vvo/source.ts")).vvoSource(options);
    case "ojp": {
      const { key } = settings.ojp;
      if (!key) throw new Error("The settings let ojp be used without a key.");
      const formation = formationService(settings);
      return (await import("../adapters/sources/ojp/source.ts")).ojpSource({ ...options, key, formation });
    }
  }
}
