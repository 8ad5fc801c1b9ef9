import { quoted } from "../lib/text.ts";
import type { BookDialog, CancelDialog, Dialog } from "../model/dialog.ts";
import { type Wording, wordingOf } from "./catalogue.ts";
import { fareIn } from "./offer.ts";

export interface DialogText {
  message: string;
  /** Of the field or the box to tick. */
  label: string;
}

export function dialogText(dialog: Dialog, language?: string): DialogText {
  const wording = wordingOf(language);
  const { dialogs: words, format } = wording;
  switch (dialog.code) {
    case "ask_place":
      return words.places[dialog.which];
    case "choose_place":
      return { label: words.place, message: words.which[dialog.end ?? "any"](quoted(dialog.text)) };
    case "open_checkout":
      return {
        label: "",
        message: (dialog.isTest ? words.openTestCheckout : words.openCheckout)(format.money(dialog.total)),
      };
    case "book_directly":
      return { label: words.book.label(format.money(dialog.total)), message: bookingText(dialog, wording) };
    case "withdraw_booking": {
      const { reference, total, isTest } = dialog;
      const question = words.withdraw.question(reference, waysText(dialog, wording), format.money(total));
      return { label: words.withdraw.label, message: sentences(question, isTest && words.isTest) };
    }
    case "cancel_tickets":
      return { label: words.cancel.label, message: cancellationText(dialog, wording) };
  }
}

const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" ");

const waysText = ({ ways }: Pick<BookDialog, "ways">, { dialogs, format }: Wording): string =>
  format.list(
    ways.map(({ from, to, leaves, zone }) => dialogs.way(quoted(from), quoted(to), format.dateTime(leaves, zone))),
  );

function bookingText(dialog: BookDialog, wording: Wording): string {
  const { offer, email } = dialog;
  const { dialogs, common, pages, format } = wording;
  const { book: words } = dialogs;
  const { name, terms } = fareIn(offer, wording);
  const term = (term: "refund" | "exchange", flexibility: typeof offer.refundable) =>
    sentences(
      `${common.terms[term]}: ${pages.fare.flexibility[flexibility]}.`,
      terms[term] && quoted(terms[term], 400),
    );
  return sentences(
    dialog.besides.length > 0 && words.besides(format.list(dialog.besides)),
    words.question(format.list(dialog.names.map((one) => quoted(one, 201))), waysText(dialog, wording)),
    dialog.isTest && dialogs.isTest,
    `${quoted(name)}, ${common.classes[offer.class]}.`,
    ...dialog.uncovered.map(({ from, to }) => words.uncovered(quoted(from), quoted(to))),
    words.cost(format.money(dialog.total)),
    term("refund", offer.refundable),
    term("exchange", offer.exchangeable),
    dialog.isPending ? words.pending : words.final,
    email && words.mailedTo(quoted(email)),
    pages.checkout.contractsNotice,
    words.offer(dialog.offerId),
  );
}

function cancellationText(dialog: CancelDialog, wording: Wording): string {
  const { ticketIds, ticketCount, serviceFee } = dialog;
  const { dialogs, format } = wording;
  const { cancel: words } = dialogs;
  const [total, amount] = [format.money(dialog.total), format.money(dialog.amount)];
  const tickets = words.tickets(format.list(ticketIds), ticketIds.length, ticketCount);
  return sentences(
    words.question(tickets, dialog.reference, waysText(dialog, wording)),
    dialog.isTest && dialogs.isTest,
    serviceFee ? words.paid(total) : words.billed(total),
    dialog.isVoucher ? words.voucher(amount) : words.back(amount),
    words.penalty(format.money(dialog.penalty)),
    serviceFee && words.feeKept(format.money(serviceFee)),
    words.final(dialog.quoteId),
  );
}
