import type { EurotrainWords } from "../en/eurotrain.ts";
import { common } from "./common.ts";

export const eurotrain: EurotrainWords = {
  locale: common.locale,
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
  failures: {
    INVALID_INPUT: ["Girilen bilgiler geçerli değil.", "Bilgileri düzeltip yeniden deneyin."],
    PLACE_NOT_FOUND: ["İstasyon bulunamadı.", "İstasyonun adını veya kodunu kontrol edin."],
    AMBIGUOUS_PLACE: ["Bu adla birden fazla yer var.", "Hangisini kastettiğinizi belirtin."],
    NOT_COVERED: [
      "Bu güzergâh veya tarih için burada bilet satılmıyor.",
      "Yakındaki bir ana istasyonu veya işletmeciyi deneyin.",
    ],
    OFFER_NOT_FOUND: ["Teklif bulunamadı.", "Yeni bir arama yapın."],
    OFFER_EXPIRED: ["Teklifin süresi dolmuş.", "Yeni bir arama yapın; fiyatlar değişmiş olabilir."],
    SESSION_EXPIRED: ["Oturum sona ermiş; ücret alınmadı.", "Yeni bir arama yapıp yeni bir oturum açın."],
    BOOKING_NOT_FOUND: ["Rezervasyon bulunamadı.", "Rezervasyon numarasını kontrol edin."],
    UNAUTHORIZED: ["Bu işlem için yetkiniz yok.", "Bilet almaya yetkili bir hesapla giriş yapın."],
    RATE_LIMIT_EXCEEDED: ["Çok fazla istek gönderildi.", "Bir dakika bekleyip yeniden deneyin."],
    SERVICE_UNAVAILABLE: ["Servis şu anda kullanılamıyor.", "Biraz sonra yeniden deneyin."],
    INTERNAL_ERROR: ["Beklenmeyen bir hata oluştu.", "Destek ekibine başvurun."],
  },
};
