import type { BookingSummary, Offer } from "../../shapes/booking-schemas.ts";
import { callTool, type Host, reasonOf } from "./host.ts";
import { language } from "./language.ts";

export type Checkout =
  | { state: "starting" }
  | { state: "failed"; reason: string }
  | { state: "started"; summary: BookingSummary; isOpened: boolean };

/** Safe to repeat: while an offer has a checkout, the server gives that one again. */
export async function startCheckout({ id }: Offer, host: Host): Promise<Checkout> {
  try {
    const summary = await callTool<BookingSummary>(host, "start_checkout", {
      offer_id: id,
      language: host.args?.language || language,
    });
    tellModel(id, summary, host);
    return { state: "started", summary, isOpened: await open(summary.checkout_url, host) };
  } catch (error) {
    return { state: "failed", reason: reasonOf(error) };
  }
}

async function open(url: string | undefined, { app }: Host): Promise<boolean> {
  if (!url) return false;
  return app.openLink({ url }).then(
    ({ isError }) => !isError,
    () => false,
  );
}

/** The model does not see a view's calls, and needs the reference to follow the booking. */
function tellModel(offerId: string, { reference, status }: BookingSummary, { app }: Host): void {
  if (!app.getHostCapabilities()?.updateModelContext) return;
  const text = `The traveller started checkout ${reference} for offer ${offerId} (${status}). Next: get_booking.`;
  // The reference is on the page as well.
  app.updateModelContext({ content: [{ type: "text", text }] }).catch(() => {});
}
