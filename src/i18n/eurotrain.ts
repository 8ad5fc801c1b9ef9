import type { Mode } from "../model/mode.ts";
import type { Headcount, TravelClass } from "../model/offer.ts";
import type { BookingStatus } from "../model/order.ts";

/** What a reply of the `eurotrain` profile says to the traveller. Notes are for the model, and in English. */
export interface Words {
  locale: string;
  classes: Record<TravelClass, string>;
  trainTypes: Partial<Record<Mode, string>>;
  party(headcount: Headcount): string;
  checkoutSteps: string[];
  nextAction: Record<BookingStatus, string | null>;
}

const TURKISH: Words = {
  locale: "tr-TR",
  classes: { second: "Standart", first: "Birinci Sınıf" },
  trainTypes: {
    high_speed: "Yüksek Hızlı Tren",
    long_distance: "Şehirlerarası Tren",
    night: "Gece Treni",
    regional: "Bölgesel Tren",
    suburban: "Banliyö Treni",
  },
  party: ({ adults, children }) => `${adults} yetişkin${children > 0 ? `, ${children} çocuk` : ""}`,
  checkoutSteps: [
    "Ödeme bağlantısını açıp yolcuların bilgilerini o sayfaya girin",
    "Tutarı ve bilet koşullarını okuyup onaylayın",
    "Ödemeyi yapın; o zamana kadar biletiniz yoktur",
    "Biletler düzenlenince e-postayla gelir",
  ],
  nextAction: {
    awaiting_payment: "Henüz biletiniz yok. Ödeme sayfasında işlemi tamamlayın.",
    processing: "İşleminiz sürüyor. Yeniden satın almayın; birazdan tekrar sorun.",
    confirmed: null,
    needs_attention: "Sonuç henüz belli değil, yetkililer inceliyor. Yeniden satın almayın.",
    failed: "Bilet düzenlenmedi ve ücret alınmadı. Yeni bir arama yapın.",
    expired: "Ödeme süresi doldu ve ücret alınmadı. Yeni bir arama yapın.",
    cancelled: "Biletler iptal edildi ve artık geçerli değil. Para iadesi yapılmaz.",
    refunding: "Size ödenecek tutar iade ediliyor. Daha sonra tekrar sorun.",
    partially_refunded: "Biletlerin bir kısmı iptal edildi. Diğerleri geçerlidir.",
    refunded: "Geçerli biletiniz yok. İade yapıldı; hesabınızda görünmesi birkaç gün sürebilir.",
  },
};

const ENGLISH: Words = {
  locale: "en-GB",
  classes: { second: "Standard", first: "First" },
  trainTypes: {
    high_speed: "High-speed train",
    long_distance: "Intercity train",
    night: "Night train",
    regional: "Regional train",
    suburban: "Suburban train",
  },
  party: ({ adults, children }) =>
    `${adults} ${adults === 1 ? "adult" : "adults"}` +
    (children > 0 ? `, ${children} ${children === 1 ? "child" : "children"}` : ""),
  checkoutSteps: [
    "Open the checkout link and enter the travellers' details there",
    "Read the total and the fare's terms, and agree to them",
    "Pay; until then you have no ticket",
    "The tickets come by e-mail once they are issued",
  ],
  nextAction: {
    awaiting_payment: "You have no ticket yet. Finish on the checkout page.",
    processing: "Your order is being worked on. Do not buy again; ask again in a moment.",
    confirmed: null,
    needs_attention: "The outcome is not known yet, and the operator is looking into it. Do not buy again.",
    failed: "No ticket was issued and nothing is charged. Search again.",
    expired: "The time to pay ran out and nothing is charged. Search again.",
    cancelled: "The tickets are cancelled and no longer valid. No money comes back.",
    refunding: "The money due to you is on its way back. Ask again later.",
    partially_refunded: "Some tickets were cancelled. The others still hold.",
    refunded: "You have no valid ticket. The refund was sent, and a bank may take some days to show it.",
  },
};

export const DEFAULT_LOCALE = "tr";

/** Any other language gets English. */
export const isTurkish = (locale = DEFAULT_LOCALE): boolean => /^tr($|[-_])/i.test(locale);

export const wordsFor = (locale: string | undefined): Words => (isTurkish(locale) ? TURKISH : ENGLISH);
