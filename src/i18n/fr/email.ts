import type { EmailWords } from "../en/email.ts";

export const email: EmailWords = {
  planned:
    "Les heures sont locales et telles que prévues lors de la réservation. Vérifiez les horaires et les voies avant de partir.",
  tickets: {
    subject: "Vos billets",
    intro: "Votre réservation est confirmée.",
    takenBack: "annulé, n’est plus valable",
    attached: "Les billets sont joints, avec un reçu et un fichier de calendrier.",
    noDocuments: "Un reçu et un fichier de calendrier sont joints. Le vendeur n’a fourni aucun fichier de billet.",
  },
  link: {
    subject: "Le lien vers votre réservation",
    intro: "Quelqu’un a demandé un lien vers votre réservation. Si ce n’était pas vous, vous n’avez rien à faire.",
    keep: (date) =>
      `Gardez ce lien pour vous : quiconque le possède peut voir et annuler vos billets. Il fonctionne au plus tard jusqu’au ${date}.`,
  },
  refund: {
    subject: "Votre annulation",
    intro: "Ces billets ont été annulés et ne sont plus valables :",
    contract: (amount) => `Le montant de ${amount} est crédité sur le contrat de l’exploitant avec le vendeur.`,
    money: (amount) =>
      `La somme de ${amount} a été remboursée. Elle peut mettre quelques jours à figurer sur votre relevé.`,
    voucher: (amount) => `Le vendeur accorde un bon d’une valeur de ${amount}. Aucune somme n’est reversée.`,
    nothing: "Selon les conditions du tarif, rien n’est remboursé.",
    penalty: (amount) => `Le vendeur retient ${amount} de frais d’annulation.`,
    othersStay: "Vos autres billets ne sont pas concernés.",
  },
  undone: {
    subject: "Aucun billet n’a été réservé",
    intro: "Nous sommes désolés : votre commande n’a pas pu aboutir et vous n’avez pas de billet pour ce voyage.",
    why: {
      expired: "Le délai de la commande a expiré avant la fin de l’achat.",
      sold_out: "L’offre n’était plus disponible.",
      seller_unavailable: "Le vendeur était injoignable.",
      gateway_unavailable: "Le prestataire de paiement était injoignable.",
      not_paid: "Le paiement n’avait pas abouti à la clôture de la commande.",
      wrong_amount: "Le paiement ne correspondait pas au total de la commande.",
      not_sold: "Le vendeur n’a pas confirmé la réservation.",
      withdrawn: "La réservation a été supprimée avant de devenir définitive.",
      by_operator: "Nous avons arrêté la commande après vérification.",
    },
    released: (amount) =>
      `La somme de ${amount} a été réservée sans être débitée, puis libérée. Votre banque peut mettre quelques jours à l’indiquer.`,
    unsettled:
      "Nous ne pouvons pas encore confirmer que votre argent a été restitué. Contactez-nous s’il ne vous parvient pas.",
    byHand:
      "Nous avons traité à part tout paiement éventuel. Vérifiez votre relevé et contactez-nous s’il manque de l’argent.",
  },
  receipt: {
    date: "Date d’achat",
    adjustment: "Changement de prix à la réservation",
    refunded: "Remboursé",
    pending: "Remboursement en cours",
    voucher: "Bon",
    nothing: "Annulé sans remboursement",
    notice: "Avis accepté avant l’achat",
    notATicket: "Ce reçu n’est pas un billet.",
  },
};
