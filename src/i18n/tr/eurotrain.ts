import { formatMoney } from "../../model/money.ts";
import type { EurotrainWords } from "../en/eurotrain.ts";
import { common } from "./common.ts";
import { pages } from "./pages.ts";

const AFTER_PAYING = "Sohbette asla ad veya kart bilgisi istemeyin. Ardından rezervasyonun durumunu sorgulayın.";
const IN_A_MOMENT = "Birazdan durumu yeniden sorgulayın.";
const THINNED = { terms: "her sınıf ve koşul için ", class: "her sınıf için ", train: "" };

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
  notes: {
    terms: "Koşullar satıcının kendi ifadeleridir. Burada yer almayanları satıcı belirtmemiştir.",
    checkIn: "`check_in_minutes` bu tren için genel kuraldır. Bilette yazan süre önceliklidir.",
    average:
      "`average` işaretli `price`, toplam ücretin yolculara eşit bölünmüş hâlidir. `total_price` tutarını belirtin.",
    cut: "Yanıt uzamasın diye sonraki teklifler gösterilmedi. Onlar için `date` alanına daha geç bir saat yazın.",
    children: (ages, areAssumed) =>
      `Çocukların ücreti ${ages} yaşa göre hesaplandı. ` +
      (areAssumed
        ? "Ödeme sayfası doğum tarihlerini sorar ve fiyat değişirse ödemeden önce gösterir. " +
          "Doğru fiyatı şimdi görmek için `passengers.children_ages` ile arayın."
        : "Yaş farklıysa ücret değişebilir ve bilet geçersiz olabilir."),
    otherReference: (reference) =>
      `Yolcunun sayfalarında ve e-postalarında bu rezervasyonun numarası ${reference} olarak geçer; o da burada geçerlidir.`,
    converted: (fare, date) => `${fare} tutarındaki ücret, Avrupa Merkez Bankası’nın ${date} tarihli kuruyla çevrildi.`,
    returnNotShown: "Rezervasyon ve fiyatı, burada gösterilmeyen bir dönüş yolculuğunu da kapsar.",
  },
  notices: {
    awaiting_details: () =>
      `Henüz bilet yok. Yolcu checkout_url adresinde formu doldurup ödeyene kadar yer ayrılmaz. ${AFTER_PAYING}`,
    awaiting_payment: ({ newTotal }) =>
      `Henüz bilet yok. ${newTotal ? `Fiyat ${formatMoney(newTotal)} olarak değişti. ` : ""}` +
      `Yolcu, formu doldurduğu tarayıcıda checkout_url adresinden ${newTotal ? "bunu kabul edebilir" : "öder"}. ${AFTER_PAYING}`,
    awaiting_ticket: ({ isDirect }) =>
      `${isDirect ? "Bilet" : "Ödeme alındı, bilet"} henüz düzenlenmedi. Yeniden satın almayın. ${IN_A_MOMENT}`,
    awaiting_cancellation: () => `Satıcıdan biletleri geri alması istendi; henüz yanıt vermedi. ${IN_A_MOMENT}`,
    booked: ({ isDirect }) =>
      isDirect
        ? "Rezervasyon yapıldı ve işletmecinin sözleşmesine fatura edildi."
        : "Rezervasyon yapıldı. Biletler alıcıya e-postayla gider; ödemenin yapıldığı tarayıcıda download_url adresinden de indirilebilir.",
    outcome_unknown: () =>
      "Sonuç henüz belli değil, yetkililer inceliyor. Yeniden satın almayın. Daha sonra rezervasyonun durumunu sorgulayın.",
    order_ended: ({ ending }) => `${pages.endings[ending]}.`,
    nothing_charged: () => "Bilet yok ve ücret alınmadı. Yeniden denemek için yeni bir arama yapın.",
    cancellation_refused: () => "Satıcı son iptal isteğini reddetti.",
    tickets_cancelled: ({ hasVoucher }) =>
      `Biletler iptal edildi ve artık geçerli değil. ${hasVoucher ? "Satıcı kupon verir; para" : "Para"} iadesi yapılmaz.`,
    some_tickets_cancelled: () => "Biletlerin bir kısmı iptal edildi ve artık geçerli değil. Diğerleri geçerlidir.",
    refund_under_way: ({ hadTickets }) =>
      `${hadTickets ? "Satıcı biletleri geri aldı" : "Bilet yok"}; ödenecek tutar iade ediliyor. Daha sonra rezervasyonun durumunu sorgulayın.`,
    refund_sent: ({ hadTickets }) =>
      `${hadTickets ? "Biletler artık geçerli değil" : "Bilet yok"}; ödenecek tutar iade edildi. Hesapta görünmesi birkaç gün sürebilir.`,
    fee_kept: () => "Bilet iptal edilirse hizmet bedeli iade edilmez.",
    test_selling: () => "TEST (sandbox) satışı: bu biletler seyahat için geçerli değildir ve gerçek para kullanılmaz.",
    fares_thinned: ({ kept }) =>
      `Her trenin ${THINNED[kept]}yalnızca en ucuz ücreti gösteriliyor. Diğerleri için \`class_preference\` veya \`refundable_only\` ile arayın.`,
    trains_cut: ({ kept }) =>
      `Yalnızca ilk ${kept} tren, en ucuz ücretiyle gösteriliyor. Diğerleri için \`date\` alanına daha geç bir saat yazın.`,
    only_planned_journeys: () => "Test satıcısı yalnızca planlanmış yolculukları fiyatlandırır.",
  },
};
