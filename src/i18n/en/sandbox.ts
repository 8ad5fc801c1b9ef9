export const sandbox = {
  payment: {
    title: "Test payment",
    notice: "This is Perron's sandbox. No real money moves, and no card is needed.",
    amount: "Amount",
    approve: "Approve the payment",
    decline: "Decline the payment",
    leave: "Leave without paying",
    approved: "This payment has already been approved.",
    closed: "This payment is closed. Nothing was charged.",
    back: "Back to the order",
    unknown: "There is no payment at this address. Open your checkout link again.",
  },
  ticket: {
    title: "Test ticket, not valid for travel",
    warning: "Not valid for travel",
    explanation: "A test ticket from Perron’s sandbox. No carrier knows of it, and no money was paid.",
    traveller: "Traveller",
    fare: "Fare",
    class: "Class",
  },
};

export type SandboxWords = typeof sandbox;
