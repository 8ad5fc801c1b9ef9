import Stripe from "stripe";
import { z } from "zod";
import type { Clock } from "../../../model/time.ts";
import type { Gateway } from "../../../ports/booking/gateway.ts";
import { bodyUpTo } from "../../http/body.ts";

const PATH = "/payments/stripe/webhook";
/** An event is a few kilobytes. */
const LARGEST_EVENT = 256 * 1024;
const TOLERANCE_SECONDS = 300;

const OurEvent = z.object({
  data: z.object({ object: z.object({ metadata: z.object({ perron_order: z.string() }) }) }),
});

/** An event only prompts a look at the payment, so its type, its order and any repeats do not matter. */
export function webhook(secret: string, clock: Clock): NonNullable<Gateway["serve"]> {
  return async (request, notify) => {
    if (new URL(request.url).pathname !== PATH) return new Response("Not found.", { status: 404 });
    if (request.method !== "POST") return new Response("Use POST.", { status: 405, headers: { allow: "POST" } });
    const bytes = await bodyUpTo(request, LARGEST_EVENT);
    if (!bytes) return new Response("The event is too large.", { status: 413 });

    const signature = request.headers.get("stripe-signature") ?? "";
    let event: Stripe.Event;
    try {
      event = Stripe.webhooks.constructEvent(bytes, signature, secret, TOLERANCE_SECONDS, undefined, clock());
    } catch {
      const advice = "The event is not signed, or too old. Check PERRON_STRIPE_WEBHOOK_SECRET and the server's clock.";
      return new Response(advice, { status: 400 });
    }
    // The account's other business is acknowledged too, or Stripe would send it again for days.
    const ours = OurEvent.safeParse(event).data;
    if (ours) await notify(ours.data.object.metadata.perron_order);
    return new Response("Received.");
  };
}
