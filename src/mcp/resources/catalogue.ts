import type { Resource, ResourceTemplateType } from "@modelcontextprotocol/server";

export const JSON_TYPE = "application/json";
export const DEPARTURES_TEMPLATE = "perron://departures/{stop}";

export const RESOURCES: Resource[] = [
  {
    uri: "perron://context",
    name: "context",
    title: "Saved places and preferences",
    description: "What set_context has saved for you.",
    mimeType: JSON_TYPE,
  },
  {
    uri: "perron://status",
    name: "status",
    title: "Sources and coverage",
    description: "Which sources Perron answers from, what they cover, and how fresh their live data is.",
    mimeType: JSON_TYPE,
  },
];

export const TEMPLATES: ResourceTemplateType[] = [
  {
    uriTemplate: DEPARTURES_TEMPLATE,
    name: "departures",
    title: "Departure board",
    description:
      "The next departures from a stop, given by name, id or as home, work or here. " +
      "Subscribe to hear of delays, cancellations, platform changes and alerts.",
    mimeType: JSON_TYPE,
  },
  {
    uriTemplate: "perron://journey/{id}",
    name: "journey",
    title: "Journey under way",
    description:
      "A journey from plan_journey, as check_journey sees it now. " +
      "Subscribe to hear of changes to its verdict, times and platforms until it arrives.",
    mimeType: JSON_TYPE,
  },
];
