import envPaths from "env-paths";
import { plainText, quoted } from "../lib/text.ts";
import { PROFILE_NAMES, type ProfileName } from "../mcp/profiles/profile.ts";
import { PerronError } from "../model/errors.ts";
import type { Instant } from "../model/time.ts";
import { WordedError } from "../model/worded-error.ts";
import { type AccessSettings, accessFaults, readAccessSettings } from "./access-settings.ts";
import { type MonitoringSettings, readMonitoringSettings } from "./monitoring/settings.ts";
import { sellingFaults } from "./selling/rules.ts";
import { type BookingSettings, readBookingSettings } from "./selling/settings.ts";
import {
  apiKey,
  contact,
  folder,
  hostName,
  instant,
  listOf,
  oneOf,
  place,
  type SettingKind,
  serviceUrl,
  storeUrl,
  wholeNumber,
  yesOrNo,
} from "./setting-kinds.ts";
import { straysIn } from "./stray-variables.ts";

/** In the default order of preference. */
export const SOURCE_NAMES = ["feeds", "vvo", "ojp", "motis"] as const;
export type SourceName = (typeof SOURCE_NAMES)[number];

export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export interface Settings {
  /** Absolute. */
  dataDir: string;
  /** In order of preference. Absent: all that are usable. */
  sources?: SourceName[];
  demo: boolean;
  /** The first gives the server its name. */
  profiles: ProfileName[];
  /** The sbb profile books with names as arguments, on the operator's contract. */
  directBooking: boolean;
  /** A long-running server updates its feeds daily. */
  refreshFeeds?: boolean;
  /** Where the clock starts, if not at the real time. */
  now?: Instant;
  /** Absent: the command's own default. */
  logLevel?: LogLevel;
  /** Host names, besides this machine's own, under which the HTTP server may be reached. */
  allowedHosts: string[];
  access: AccessSettings;
  monitoring: MonitoringSettings;
  /** Absent: orders are kept in SQLite, in the data folder. */
  databaseUrl?: string;
  /** Absent: handles, context and limits are kept in memory. */
  redisUrl?: string;
  /** Contexts and journey ids are stored. Never with the dvb profile alone, whose original promises that they are not. */
  remember: boolean;
  /** Over HTTP: how many searches run at once, and how many may wait. Absent: the defaults. */
  searches: { threads?: number; queue?: number };
  /** Saved places for the one user of a stdio process or a terminal command, as typed. */
  home?: string;
  work?: string;
  /** How Transitous can reach whoever runs this server. */
  contact?: string;
  motis: Service;
  vvo: Service;
  ojp: Service;
  swissFormation: Service;
  booking: BookingSettings;
}

export interface Service {
  /** Absent: the public service. */
  url?: string;
  key?: string;
}

/** The settings that also have a flag. A flag wins over its variable. */
export interface Flags {
  demo?: boolean;
  profile?: string;
  sources?: string;
  dataDir?: string;
}

export function readSettings(env: NodeJS.ProcessEnv, flags: Flags = {}, use = { overStdio: false }): Settings {
  const { settings, faults } = inspectSettings(env, flags, use);
  if (faults[0]) throw faults[0];
  return settings;
}

/** Reads on past a wrong value, which it leaves unset. `names` are all the variables that there are. */
export function inspectSettings(env: NodeJS.ProcessEnv, flags: Flags, use = { overStdio: false }) {
  const faults: PerronError[] = [];
  const kinds = new Map<string, SettingKind<unknown>>();

  function attempt<T>(label: string, text: string, kind: SettingKind<T>): T | undefined {
    try {
      return read(label, text, kind);
    } catch (error) {
      if (!(error instanceof PerronError)) throw error;
      faults.push(error);
      return undefined;
    }
  }
  function variable<T>(name: string, kind: SettingKind<T>): T | undefined {
    kinds.set(name, kind);
    const text = env[name];
    // Client configurations and container files often leave a variable empty to mean "not set".
    return text?.trim() ? attempt(name, text, kind) : undefined;
  }
  function flagOrVariable<T>(flag: string, given: string | undefined, name: string, kind: SettingKind<T>) {
    if (given === undefined) return variable(name, kind);
    kinds.set(name, kind);
    return attempt(`${flag} (${name})`, given, kind);
  }

  /** A key from opentransportdata.swiss, free after registration. Without it the source `ojp` is off. */
  const ojpKey = variable("PERRON_OJP_KEY", apiKey);
  /**
   * Answers from a small invented timetable and from nothing else, and sells through the
   * [sandbox](../booking.md#set-up-a-test-shop).
   */
  const demo = flagOrVariable("--demo", flags.demo?.toString(), "PERRON_DEMO", yesOrNo) ?? false;
  const settings: Settings = {
    /**
     * Where feeds, orders and saved contexts are kept. A leading `~` is the home folder.
     * @default The system's [data folder](../getting-started.md#settings-and-the-data-folder)
     */
    dataDir:
      flagOrVariable("--data-dir", flags.dataDir, "PERRON_DATA_DIR", folder) ?? envPaths("perron", { suffix: "" }).data,
    /**
     * The [sources](../sources.md), in order of preference. `feeds` alone uses no network, except for a feed's own
     * URLs.
     * @default All that are usable
     */
    sources: flagOrVariable("--sources", flags.sources, "PERRON_SOURCES", listOf(oneOf(SOURCE_NAMES))),
    demo,
    /** Whose [names and shapes](../profiles.md) the tools have. @default `perron` */
    profiles: flagOrVariable("--profile", flags.profile, "PERRON_PROFILE", listOf(oneOf(PROFILE_NAMES))) ?? ["perron"],
    /** Lets the sbb profile [book without a checkout](../profiles.md#direct-booking). */
    directBooking: variable("PERRON_DIRECT_BOOKING", yesOrNo) ?? false,
    /** A running server updates all its [feeds](../feeds.md#keep-feeds-fresh) daily, or none. @default Those added by URL */
    refreshFeeds: variable("PERRON_REFRESH_FEEDS", yesOrNo),
    /** Starts the clock at this instant, from which it runs on. For replaying old feeds. @default The real time */
    now: variable("PERRON_NOW", instant),
    /**
     * How much is [logged](../operating.md#logs-and-traces).
     * @default `info` for `perron` and `perron serve`, otherwise `silent`
     */
    logLevel: variable("PERRON_LOG_LEVEL", oneOf(LOG_LEVELS)),
    /** Further names under which the [HTTP server](../operating.md#deploy) may be reached. */
    allowedHosts: variable("PERRON_ALLOWED_HOSTS", listOf(hostName)) ?? [],
    access: readAccessSettings(variable),
    monitoring: readMonitoringSettings(variable),
    /** PostgreSQL, for the [orders and saved contexts](../operating.md#set-up-postgresql). @default SQLite in the data folder */
    databaseUrl: variable("PERRON_DATABASE_URL", storeUrl(["postgres", "postgresql"])),
    /** [Redis](../operating.md#set-up-redis), for handles, offers, sessions, context and limits. @default Memory */
    redisUrl: variable("PERRON_REDIS_URL", storeUrl(["redis", "rediss"])),
    /** Stores the [context and journey ids](../asking.md#saved-places-and-preferences) of a stdio user or a signed-in person. @default `true` */
    remember: variable("PERRON_REMEMBER", yesOrNo) ?? true,
    searches: {
      /**
       * Over HTTP, how many [searches](../planner.md#under-load) run at once.
       * @default One less than the cores, from 1 to 4
       */
      threads: variable("PERRON_SEARCH_THREADS", wholeNumber(1, 64)),
      /** With how many searches waiting a call is shed. @default 64 for each thread */
      queue: variable("PERRON_SEARCH_QUEUE", wholeNumber(0, 10_000)),
    },
    /** The [saved place](../asking.md#saved-places-and-preferences) `home`, over stdio and in the terminal. */
    home: variable("PERRON_HOME", place),
    /** The saved place `work`, over stdio and in the terminal. */
    work: variable("PERRON_WORK", place),
    /** How to reach you, which Transitous asks for. It goes to the source `motis` alone, in the User-Agent. */
    contact: variable("PERRON_CONTACT", contact),
    /** A [MOTIS](../sources.md#motis-and-transitous) server. @default `https://api.transitous.org` */
    motis: { url: variable("PERRON_MOTIS_URL", serviceUrl) },
    /** [Dresden's VVO](../sources.md#vvo-dresden). @default `https://webapi.vvo-online.de` */
    vvo: { url: variable("PERRON_VVO_URL", serviceUrl) },
    /** [The Swiss OJP](../sources.md#ojp-switzerland). @default `https://api.opentransportdata.swiss/ojp20` */
    ojp: { url: variable("PERRON_OJP_URL", serviceUrl), key: ojpKey },
    swissFormation: {
      /**
       * The service for the order of coaches, used with `ojp`.
       * @default `https://api.opentransportdata.swiss/formation`
       */
      url: variable("PERRON_SWISS_FORMATION_URL", serviceUrl),
      /**
       * The key for the formation service.
       * @default `PERRON_OJP_KEY`, unless only `PERRON_OJP_URL` names another host
       */
      key: variable("PERRON_SWISS_FORMATION_KEY", apiKey) ?? ojpKey,
    },
    booking: readBookingSettings(variable, demo),
  };
  const names = [...kinds.keys()];
  const strays = straysIn(env, names);
  for (const { name, meant } of strays.filter((stray) => stray.meant)) {
    const text = `${plainText(name)} is no setting. Rename it to ${meant}, or remove it.`;
    faults.push(new WordedError("INVALID_INPUT", text));
  }
  if (settings.profiles.every((name) => name === "dvb")) settings.remember = false;
  // A wrong value would also be reported as a missing one.
  if (faults.length === 0) {
    const clashes = [...sellingFaults(settings, use), ...accessFaults(settings.access)];
    faults.push(...clashes.map((text) => new WordedError("INVALID_INPUT", text)));
  }
  if (settings.sources?.includes("ojp") && !settings.demo && !env.PERRON_OJP_KEY?.trim()) {
    const advice = "Set it to a key from opentransportdata.swiss, or take ojp out of PERRON_SOURCES.";
    faults.push(new WordedError("INVALID_INPUT", `The source ojp needs PERRON_OJP_KEY. ${advice}`));
  }
  return { settings, faults, names, kinds, strays };
}

/** The value of a setting or flag, or an error with its name and what is allowed. */
export function read<T>(name: string, text: string, kind: SettingKind<T>): T {
  // `set NAME="value"` on Windows, and Docker's --env-file, keep the quotation marks.
  const bare = text.trim().replace(/^(["'])(.*)\1$/, "$2");
  const value = bare ? kind.parse(bare) : undefined;
  if (value !== undefined) return value;
  const shown = kind.personal ? "this" : quoted(text);
  throw new WordedError("INVALID_INPUT", `${name} cannot be ${shown}. Allowed: ${kind.allowed}.`);
}
