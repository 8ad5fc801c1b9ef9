/** What a client asks the traveller in a dialog of its own. */
export const dialogs = {
  places: {
    from: { label: "From", message: "Where does your journey start?" },
    to: { label: "To", message: "Where do you want to go?" },
    stop: { label: "Stop", message: "Which stop or station do you mean?" },
    near: { label: "Near", message: "Around which place do you want to look?" },
    here: { label: "Your location", message: "Where are you now?" },
  },
  place: "Place",
  which: {
    any: (name: string) => `Which ${name} do you mean?`,
    start: (name: string) => `Which ${name} do you mean as your start?`,
    destination: (name: string) => `Which ${name} do you mean as your destination?`,
  },
  openCheckout: (total: string) => `Open the checkout to enter the travellers' details and pay ${total}.`,
  openTestCheckout: (total: string) =>
    `Open the test checkout, which takes no real money, to enter the travellers' details and pay ${total}.`,
  way: (from: string, to: string, time: string) => `${from} to ${to}, ${time}`,
  isTest: "These are test tickets, which are not valid for travel.",
  book: {
    label: (total: string) => `Book for ${total}`,
    question: (names: string, ways: string) => `Book for ${names}: ${ways}?`,
    uncovered: (from: string, to: string) => `Not valid from ${from} to ${to}.`,
    cost: (total: string) => `The whole cost is ${total}, billed to the operator's contract.`,
    pending:
      "It is only held, for up to 30 minutes. Unless you confirm it again, it lapses: there is no ticket, and nothing is billed.",
    besides: (references: string) =>
      `Someone of this name is already booked on this train (${references}). This would be a further ticket, billed too.`,
    final: "It is final at once.",
    mailedTo: (email: string) => `The tickets, and a link that can cancel them, go to ${email}.`,
    offer: (id: string) => `Offer ${id}.`,
  },
  withdraw: {
    label: "Delete this booking",
    question: (reference: string, ways: string, total: string) =>
      `Delete the pending booking ${reference}: ${ways}? Its ${total} will not be billed, and there will be no ticket.`,
  },
  cancel: {
    label: "Cancel these tickets",
    tickets: (ids: string, count: number, all: number) => `${ids} (${count} of ${all})`,
    question: (tickets: string, reference: string, ways: string) =>
      `Cancel ${tickets} of booking ${reference}: ${ways}?`,
    paid: (total: string) => `You paid ${total} in all.`,
    billed: (total: string) => `The operator's contract was billed ${total}.`,
    back: (amount: string) => `${amount} comes back.`,
    voucher: (amount: string) => `${amount} comes back as a voucher, not as money.`,
    penalty: (amount: string) => `The seller keeps ${amount}.`,
    feeKept: (amount: string) => `The service fee of ${amount} is not refunded.`,
    final: (quote: string) => `This cannot be undone. Quote ${quote}.`,
  },
};

export type DialogWords = typeof dialogs;
