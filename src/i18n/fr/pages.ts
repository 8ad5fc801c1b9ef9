import type { PageWords } from "../en/pages.ts";
import { formats } from "../formats.ts";
import { common } from "./common.ts";

const { plural } = formats(common.locale);

export const pages: PageWords = {
  language: "Langue",
  testBanner: "Environnement de test : aucun argent n’est débité et les billets ne permettent pas de voyager.",
  support: "Une question ? Écrivez à",
  termsLink: "Conditions de vente",
  privacyLink: "Politique de confidentialité",
  local:
    "Ce lien ne fonctionne que sur l’ordinateur où Perron s’exécute, et seulement tant qu’il s’exécute. S’il ne s’ouvre pas, lancez-y l’application de votre assistant, puis rouvrez le même lien.",
  unavailable: "Cette page ne peut pas être affichée pour le moment. Réessayez dans une minute.",

  journey: {
    single: "Votre voyage",
    out: "Aller",
    back: "Retour",
    towards: (place) => `direction ${place}`,
    platform: (name) => `Voie/quai ${name}`,
    ownWay: (minutes) => `environ ${minutes} min en ville par vos propres moyens, non compris`,
    walk: (minutes) => `${minutes} min à pied`,
    uncovered: "Non compris : il vous faut un autre billet pour ce trajet",
  },
  price: {
    heading: "Prix",
    converted: (currency) => `Billets en ${currency}`,
    rate: (rate, date) => `${rate}, taux de la Banque centrale européenne du ${date}`,
    fee: (percent) => `Frais de service (${percent})`,
    billed: "Facturé sur le contrat de l’exploitant avec le vendeur. Aucune carte n’a été débitée.",
    total: "Total",
  },
  fare: {
    heading: "Conditions tarifaires",
    flexibility: { yes: "Possible", no: "Impossible", with_fee: "Possible avec frais", unknown: "Non précisé" },
    feeKept: "Les frais de service ne sont pas remboursés si vous annulez.",
  },
  checkout: {
    heading: "Réservez vos billets",
    timeLeft: (minutes) => `Il vous reste ${minutes} min pour terminer cette réservation.`,
    traveller: (number) => `Voyageur ${number}`,
    adult: "adulte",
    age: (years) => `${years} ${plural(years, { one: "an", other: "ans" })}`,
    ageOpen:
      "L’âge n’a pas été indiqué, le prix dépend donc de la date de naissance. S’il change, vous verrez le nouveau prix avant de payer.",
    pricedAnew: (before, now) =>
      `Le tarif a été recalculé selon les dates de naissance : le total est de ${now}, contre ${before} auparavant. Rien n’a encore été commandé. Vérifiez le prix et les conditions, puis renvoyez le formulaire.`,
    notPriced:
      "Le vendeur n’a donné aucun prix pour ces dates de naissance, rien n’a donc été commandé. Vérifiez-les et réessayez, ou demandez à votre assistant une offre avec les bons âges.",
    contact: "Où envoyer les billets",
    choose: "Choisir…",
    contracts: "Contrats distincts",
    contractsNotice:
      "Sauf si un billet indique lui-même qu’il s’agit d’un billet direct, les billets de cet achat constituent des contrats de transport distincts. En cas de correspondance manquée, vos droits au réacheminement, au remboursement ou à une indemnisation s’appliquent à chaque billet séparément, et non à l’ensemble du voyage.",
    translated: (language) => `Traduction de l’avis que vous avez accepté en ${language}.`,
    consent: "J’accepte les conditions tarifaires et j’ai lu l’avis sur les contrats distincts.",
    consentTerms: "J’accepte aussi les conditions de vente.",
    order: "Commande avec obligation de paiement",
    next: "Vous paierez à la page suivante.",
    mend: "Veuillez vérifier ces informations",
    resend:
      "Rien n’a encore été commandé. Vérifiez la page et renvoyez-la. Votre navigateur doit accepter les cookies ici.",
    rejected:
      "Le vendeur n’a pas accepté ces informations. Vérifiez-les, remplissez les éventuels nouveaux champs et renvoyez-les. Rien n’a été débité.",
  },
  fields: {
    email: "Adresse e-mail",
    title: "Civilité",
    firstName: "Prénom",
    lastName: "Nom",
    birthDate: "Date de naissance",
    phone: "Numéro de téléphone",
    countryOfResidence: "Pays de résidence",
    documentType: "Pièce d’identité",
    documentNumber: "Numéro du document",
    documentCountry: "Pays de délivrance",
    documentExpires: "Date d’expiration",
    consent: "Conditions",
  },
  choices: { mr: "M.", ms: "Mme", passport: "Passeport", id_card: "Carte d’identité" },
  hints: {
    date: "Jour, mois et année, par exemple 20/05/1980",
    expiry: "Jour, mois et année",
    phone: "Avec l’indicatif du pays, par exemple +33 6 39 98 12 34",
  },
  faults: {
    missing: "Remplissez ce champ.",
    choice: "Faites un choix dans la liste.",
    name: "Écrivez le nom comme sur la pièce d’identité, avec des lettres, espaces, traits d’union ou apostrophes.",
    tooLong: "C’est trop long. Utilisez 100 caractères au plus.",
    email: "Indiquez une seule adresse, comme nom@example.org.",
    date: "Indiquez une date réelle avec le jour, le mois et l’année à quatre chiffres, comme 20/05/1980.",
    ambiguousDate: "Le jour et le mois sont ambigus. Écrivez le mois en lettres, comme 3 avril 1980.",
    age: "Cette date ne correspond pas à l’âge retenu pour le prix. Corrigez-la ou demandez à votre assistant une offre avec le bon âge.",
    phone: "Indiquez le numéro complet, en commençant par + et l’indicatif du pays.",
    documentNumber: "Recopiez les lettres et les chiffres du document.",
    documentExpired: "Le document doit être valable jusqu’à la fin du voyage.",
    consent: "Cochez la case pour continuer.",
  },
  progress: {
    cancelled: "Ce trajet est supprimé",
    cancelledText:
      "Selon le transporteur, il ne circule pas comme prévu. Ne payez pas, et demandez un autre trajet à votre assistant.",
    holding: "Nous retenons vos billets",
    checking: "Nous vérifions votre paiement",
    issuing: "Nous émettons vos billets",
    wait: "Cela prend en général quelques secondes et la page s’actualise d’elle-même. N’achetez pas une seconde fois.",
    again: "Vérifier à nouveau",
    repriced: "Le prix a augmenté",
    repricedText: (before, now) =>
      `Le total est maintenant de ${now} au lieu de ${before}. Rien n’a été débité. Si cela ne vous convient pas, fermez simplement cette page.`,
    pay: "Il ne reste qu’à payer",
    payText:
      "Vos billets sont retenus, mais ne seront confirmés qu’après le paiement. Si vous venez de payer, vérifiez à nouveau dans un instant.",
    payButton: "Passer au paiement",
    attention: "Nous examinons votre commande",
    attentionText:
      "Une étape n’a pas pu être confirmée et une personne la vérifie. N’achetez pas et n’annulez pas une seconde fois.",
  },
  endings: {
    expired: "Le délai de cette commande a expiré",
    sold_out: "Cette offre est épuisée",
    seller_unavailable: "Le vendeur est injoignable",
    gateway_unavailable: "Le service de paiement est injoignable",
    not_paid: "Le paiement a été refusé ou annulé",
    wrong_amount: "Le paiement ne correspondait pas au prix",
    not_sold: "Le vendeur n’a pas pu émettre les billets",
    withdrawn: "Cette réservation a été supprimée",
    by_operator: "Cette commande a été annulée",
  },
  ended: {
    noTicket: "Aucun billet n’a été réservé. Demandez une nouvelle offre à votre assistant.",
    unpaid: "Rien n’a été débité. Si un paiement arrive malgré tout, il vous sera rendu.",
    returning: (amount) => `Votre paiement de ${amount} est en cours de restitution.`,
    returned: (amount) => `Votre paiement de ${amount} a été remboursé.`,
    released: (amount) => `Rien n’a été débité. La somme de ${amount} bloquée sur votre carte a été libérée.`,
  },
  booking: {
    status: {
      confirmed: "Vos billets sont réservés",
      processing: "Nous annulons vos billets",
      refunding: "Votre remboursement est en cours",
      partially_refunded: "Une partie de vos billets est annulée",
      refunded: "Votre réservation est remboursée",
      cancelled: "Votre réservation est annulée",
    },
    mailedTo: (email) => `Les e-mails sur cette réservation sont envoyés à ${email}.`,
    ticket: (id) => `Billet ${id}`,
    ticketStatus: { not_yet_valid: "Pas encore valable", valid: "Valable", expired: "Expiré", refunded: "Annulé" },
    carrierReference: "Référence du transporteur",
    download: "Télécharger le billet",
    receipt: "Reçu",
    calendar: "Ajouter au calendrier",
    files: { ticket: "billet", receipt: "recu", journey: "voyage" },
  },
  refund: {
    heading: "Annuler des billets",
    intro: "Vous verrez le montant remboursé avant toute annulation.",
    ask: "Voir le montant remboursé",
    confirmHeading: "Annuler ces billets ?",
    contract: "Crédité sur le contrat de l’exploitant",
    money: "Rendu sur votre moyen de paiement",
    voucher: "En bon d’achat du vendeur",
    penalty: "Retenu par le vendeur",
    holds: (minutes) => `Ce montant est valable encore ${minutes} min. L’annulation est définitive.`,
    confirm: "Annuler définitivement",
    keep: "Garder mes billets",
    history: "Remboursements",
    stages: {
      asked: "En attente du vendeur",
      cancelled: "Annulé, remboursement en cours",
      done: "Terminé",
      refused: "Refusé par le vendeur : les billets ne sont pas annulés",
    },
    faults: {
      noneChosen: "Choisissez au moins un billet.",
      notRefundable: "Le vendeur ne rembourse pas ce choix de billets. Consultez les conditions tarifaires.",
      stale:
        "Cette proposition de remboursement n’est plus valable et n’a rien modifié. Vous pouvez en demander une autre.",
      unavailable: "Le vendeur est injoignable et rien n’a été modifié. Réessayez dans quelques minutes.",
    },
  },
  locked: {
    heading: "Ouvrir votre réservation",
    text: "Une réservation ne s’ouvre que dans le navigateur qui a servi à payer, ou par un lien envoyé à l’adresse e-mail de l’acheteur.",
    ask: "M’envoyer le lien",
    sent: "S’il existe une réservation payée sous cette référence, un lien est envoyé à l’acheteur. Regardez aussi dans les indésirables.",
    oldLink: "Ce lien n’est plus valable. Vous pouvez en demander un autre.",
    erased:
      "Les données personnelles et les billets sont effacés quelque temps après le voyage. Aucun lien ne peut plus être envoyé ensuite.",
  },
  refusals: {
    taken: [
      "Cette commande est déjà en cours",
      "Elle a été commencée dans un autre navigateur et ne peut être poursuivie que là.",
    ],
    notFound: [
      "Ce lien ne fonctionne pas",
      "Il est peut-être incomplet ou périmé. Demandez un lien à jour à votre assistant.",
    ],
    forged: [
      "Le formulaire n’a pas été accepté",
      "Rien n’a été modifié. Acceptez les cookies, rouvrez la page et renvoyez-le.",
    ],
    tooLarge: [
      "Le formulaire est trop volumineux",
      "Rien n’a été modifié. Revenez en arrière, raccourcissez votre saisie et renvoyez-le.",
    ],
    tooOften: [
      "Trop de demandes",
      "Celle-ci n’a rien modifié. Patientez une minute, puis revenez en arrière et réessayez.",
    ],
    failed: ["Une erreur est survenue", "Rouvrez votre lien dans un instant pour voir où en est votre commande."],
  },
};
