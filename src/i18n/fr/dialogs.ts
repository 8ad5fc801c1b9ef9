import type { DialogWords } from "../en/dialogs.ts";

export const dialogs: DialogWords = {
  places: {
    from: { label: "Départ", message: "D’où partez-vous ?" },
    to: { label: "Destination", message: "Où souhaitez-vous aller ?" },
    stop: { label: "Arrêt", message: "De quel arrêt ou de quelle gare s’agit-il ?" },
    near: { label: "Près de", message: "Autour de quel lieu souhaitez-vous chercher ?" },
    here: { label: "Votre position", message: "Où êtes-vous en ce moment ?" },
  },
  place: "Lieu",
  which: {
    any: (name) => `Quel lieu entendez-vous par ${name} ?`,
    start: (name) => `Quel point de départ entendez-vous par ${name} ?`,
    destination: (name) => `Quelle destination entendez-vous par ${name} ?`,
  },
  openCheckout: (total) => `Ouvrez la page de commande pour saisir les voyageurs et payer ${total}.`,
  openTestCheckout: (total) =>
    `Ouvrez la page de commande de test, sans argent réel, pour saisir les voyageurs et payer ${total}.`,
  way: (from, to, time) => `de ${from} à ${to}, le ${time}`,
  isTest: "Il s’agit de billets de test, non valables pour voyager.",
  book: {
    label: (total) => `Réserver pour ${total}`,
    question: (names, ways) => `Réserver pour ${names} : ${ways} ?`,
    uncovered: (from, to) => `Non valable de ${from} à ${to}.`,
    cost: (total) => `Le prix total, ${total}, est facturé sur le contrat de l’exploitant.`,
    pending:
      "Il ne s’agit que d’une option, valable 30 minutes au plus. Sans nouvelle confirmation, elle expire : aucun billet n’est émis et rien n’est facturé.",
    besides: (references) =>
      `Une personne de ce nom a déjà une réservation dans ce train (${references}). Ce serait un billet de plus, lui aussi facturé.`,
    final: "La réservation est immédiatement définitive.",
    mailedTo: (email) => `Les billets et un lien permettant de les annuler sont envoyés à ${email}.`,
    offer: (id) => `Offre ${id}.`,
  },
  withdraw: {
    label: "Supprimer cette réservation",
    question: (reference, ways, total) =>
      `Supprimer la réservation provisoire ${reference} : ${ways} ? Le montant de ${total} ne sera pas facturé et aucun billet ne sera émis.`,
  },
  cancel: {
    label: "Annuler ces billets",
    tickets: (ids, count, all) => `${ids} (${count} sur ${all})`,
    question: (tickets, reference, ways) => `Annuler ${tickets} de la réservation ${reference} : ${ways} ?`,
    paid: (total) => `Vous avez payé ${total} au total.`,
    billed: (total) => `Un montant de ${total} a été facturé sur le contrat de l’exploitant.`,
    back: (amount) => `Le remboursement s’élève à ${amount}.`,
    voucher: (amount) => `Le remboursement de ${amount} se fait en bon d’achat, et non en argent.`,
    penalty: (amount) => `Le vendeur retient ${amount}.`,
    feeKept: (amount) => `Les frais de service de ${amount} ne sont pas remboursés.`,
    final: (quote) => `Cette opération est irréversible. Devis ${quote}.`,
  },
};
