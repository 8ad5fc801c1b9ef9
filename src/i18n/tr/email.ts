import type { EmailWords } from "../en/email.ts";

export const email: EmailWords = {
  planned:
    "Saatler yereldir ve rezervasyon anındaki tarifeye göredir. Yola çıkmadan önce saatleri ve peronları kontrol edin.",
  tickets: {
    subject: "Biletleriniz",
    intro: "Rezervasyonunuz onaylandı.",
    takenBack: "iptal edildi, artık geçerli değil",
    attached: "Biletler, makbuz ve takvim dosyası ektedir.",
    noDocuments: "Makbuz ve takvim dosyası ektedir. Satıcı bir bilet dosyası iletmedi.",
  },
  link: {
    subject: "Rezervasyonunuzun bağlantısı",
    intro: "Rezervasyonunuz için bir bağlantı istendi. Bunu siz istemediyseniz bir şey yapmanız gerekmez.",
    keep: (date) =>
      `Bu bağlantıyı kimseyle paylaşmayın: bağlantıya sahip olan herkes biletlerinizi görebilir ve iptal edebilir. En geç ${date} tarihine kadar geçerlidir.`,
  },
  refund: {
    subject: "İptal işleminiz",
    intro: "Şu biletler iptal edildi ve artık geçerli değil:",
    contract: (amount) => `${amount}, işletmecinin satıcıyla olan sözleşmesine alacak kaydedilir.`,
    money: (amount) => `${amount} iade edildi. Hesap özetinize yansıması birkaç gün sürebilir.`,
    voucher: (amount) => `Satıcı ${amount} değerinde bir kupon veriyor. Para iadesi yapılmaz.`,
    nothing: "Tarife koşulları gereği iade yapılmaz.",
    penalty: (amount) => `Satıcı ${amount} iptal ücreti keser.`,
    othersStay: "Diğer biletleriniz bundan etkilenmez.",
  },
  undone: {
    subject: "Bilet alınamadı",
    intro: "Üzgünüz: siparişiniz tamamlanamadı ve bu yolculuk için biletiniz yok.",
    why: {
      expired: "Satın alma tamamlanmadan sipariş süresi doldu.",
      sold_out: "Teklif artık mevcut değildi.",
      seller_unavailable: "Satıcıya ulaşılamadı.",
      gateway_unavailable: "Ödeme sağlayıcısına ulaşılamadı.",
      not_paid: "Sipariş kapandığında ödeme gerçekleşmemişti.",
      wrong_amount: "Ödeme, siparişin toplam tutarıyla uyuşmadı.",
      not_sold: "Satıcı rezervasyonu onaylamadı.",
      withdrawn: "Rezervasyon kesinleşmeden silindi.",
      by_operator: "Siparişi inceledikten sonra durdurduk.",
    },
    released: (amount) =>
      `${amount} için provizyon alındı, ancak tutar tahsil edilmedi ve provizyon kaldırıldı. Bankanızın bunu göstermesi birkaç gün sürebilir.`,
    unsettled: "Paranızın iade edildiğini henüz doğrulayamıyoruz. Elinize ulaşmazsa lütfen bizimle iletişime geçin.",
    byHand:
      "Varsa ödemenizi ayrıca ele aldık. Lütfen hesap özetinizi kontrol edin ve eksik varsa bizimle iletişime geçin.",
  },
  receipt: {
    date: "Satın alma tarihi",
    adjustment: "Rezervasyon sırasındaki fiyat değişikliği",
    refunded: "İade edildi",
    pending: "İade sürüyor",
    voucher: "Kupon",
    nothing: "İadesiz iptal edildi",
    notice: "Satın almadan önce kabul edilen bildirim",
    notATicket: "Bu makbuz bilet yerine geçmez.",
  },
};
