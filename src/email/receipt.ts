import { sumsOf } from "../booking/checkout/price.ts";
import { isRepaid, rateText } from "../i18n/amounts.ts";
import { type Wording, wordingOf } from "../i18n/catalogue.ts";
import { agreedNotice, linesIn } from "../i18n/offer.ts";
import type { Operator, Order, Refund } from "../model/order.ts";
import type { Email } from "../ports/booking/mailer.ts";
import { asHtml, type Figure, figures, heading, lines, paragraph, small } from "./content.ts";
import { contact, datedRoute, fareOf, homeZone, taggedIfTest, testWarning, travellerName } from "./parts.ts";

export type Attachment = Email["attachments"][number];

/** One printable page that needs no other file. */
export function receiptOf(order: Order, operator: Operator): Attachment {
  const { reference, consent, offer } = order;
  const wording = wordingOf(order.language);
  const { language, email, pages, common, format } = wording;
  const refunds = order.refunds.filter(({ stage }) => stage === "cancelled" || stage === "done");
  const html = asHtml({
    language,
    sender: operator.name,
    title: taggedIfTest(order, pages.booking.receipt),
    blocks: [
      ...testWarning(order, wording),
      lines([common.reference, reference]),
      lines([email.receipt.date, format.date(consent?.at ?? order.created, homeZone(order))]),
      lines([...offer.journeys.map((journey) => datedRoute(journey, wording)), fareOf(order, wording)]),
      figures([...fareFigures(order, wording), ...priceFigures(order, wording)]),
      ...(order.direct ? [small(pages.price.billed)] : []),
      ...(order.price.rate ? [small(rateText(order.price.rate, wording))] : []),
      ...(refunds.length > 0
        ? [heading(pages.refund.history), figures(refunds.map((refund) => refundFigure(order, refund, wording)))]
        : []),
      ...(consent ? [heading(email.receipt.notice), ...agreedNotice(order, wording).map(paragraph)] : []),
      small(email.receipt.notATicket),
      ...contact(operator, wording),
    ],
  });
  return {
    name: `${pages.booking.files.receipt}-${reference}.html`,
    mediaType: "text/html; charset=utf-8",
    bytes: Buffer.from(html),
  };
}

function fareFigures(order: Order, wording: Wording): Figure[] {
  const { email, format } = wording;
  const lines = linesIn(order.offer, wording);
  const { fare } = order.price;
  const itemised = lines.map(({ label, traveller, amount }) => {
    const name = travellerName(order, traveller);
    return { label: name ? [...label, `· ${name}`] : label, value: format.money(amount) };
  });
  // The lines are the offer's, and the seller's hold may have cost more or less than that.
  const change = fare.minor - lines.reduce((sum, { amount }) => sum + amount.minor, 0);
  if (change === 0 || lines.length === 0) return itemised;
  return [...itemised, { label: email.receipt.adjustment, value: format.money({ ...fare, minor: change }) }];
}

function priceFigures({ price, direct }: Order, { pages, common, format }: Wording): Figure[] {
  const { fare, rate, tickets, feePercent, serviceFee, total } = price;
  const sum = { label: pages.price.total, value: format.money(total), isTotal: true };
  if (direct) return [sum];
  return [
    { label: common.tickets, value: format.money(fare), isTotal: true },
    ...(rate ? [{ label: pages.price.converted(tickets.currency), value: format.money(tickets) }] : []),
    { label: pages.price.fee(format.percent(feePercent)), value: format.money(serviceFee) },
    sum,
  ];
}

function refundFigure(order: Order, refund: Refund, { email, format }: Wording): Figure {
  const worth = sumsOf(refund).amount;
  const outcome =
    worth.minor === 0
      ? "nothing"
      : refund.seller.kind === "voucher"
        ? "voucher"
        : isRepaid(order, refund)
          ? "refunded"
          : "pending";
  return { label: `${email.receipt[outcome]} · ${format.list(refund.ticketIds)}`, value: format.money(worth) };
}
