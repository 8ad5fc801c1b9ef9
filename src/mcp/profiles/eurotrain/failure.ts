import { isTurkish } from "../../../i18n/eurotrain.ts";
import type { ErrorCode } from "../../../model/errors.ts";
import type { ToolReply } from "../../server/presentation.ts";
import type { Failure } from "../../server/tool.ts";
import { jsonReply } from "../translation.ts";
import { traceIdOf } from "./envelope.ts";

type Sentences = [message: string, suggestion: string];

interface Wording {
  /** Where the family has no code like ours. */
  code?: ErrorCode;
  tr: Sentences;
  en: Sentences;
}

const INVALID: Wording = {
  code: "INVALID_INPUT",
  tr: ["Girilen bilgiler geçerli değil.", "Bilgileri düzeltip yeniden deneyin."],
  en: ["The request is not valid.", "Correct it and try again."],
};

const WORDINGS: Partial<Record<ErrorCode, Wording>> = {
  PLACE_NOT_FOUND: {
    code: "INVALID_INPUT",
    tr: ["İstasyon bulunamadı.", "İstasyonun adını veya kodunu kontrol edin."],
    en: ["The station was not found.", "Check its name or code."],
  },
  AMBIGUOUS_PLACE: {
    code: "INVALID_INPUT",
    tr: ["Bu adla birden fazla yer var.", "Hangisini kastettiğinizi belirtin."],
    en: ["Several places have that name.", "Say which one you mean."],
  },
  NOT_COVERED: {
    code: "INVALID_INPUT",
    tr: [
      "Bu güzergâh veya tarih için burada bilet satılmıyor.",
      "Yakındaki bir ana istasyonu veya işletmeciyi deneyin.",
    ],
    en: ["No tickets are sold here for this route or date.", "Try a main station nearby, or the train's operator."],
  },
  OFFER_NOT_FOUND: {
    tr: ["Teklif bulunamadı.", "Yeni bir arama yapın."],
    en: ["The offer was not found.", "Search again."],
  },
  OFFER_EXPIRED: {
    tr: ["Teklifin süresi dolmuş.", "Yeni bir arama yapın; fiyatlar değişmiş olabilir."],
    en: ["The offer has expired.", "Search again; prices may have changed."],
  },
  SESSION_EXPIRED: {
    tr: ["Oturum sona ermiş; ücret alınmadı.", "Yeni bir arama yapıp yeni bir oturum açın."],
    en: ["The session is over, and nothing is charged.", "Search again and start a new one."],
  },
  BOOKING_NOT_FOUND: {
    tr: ["Rezervasyon bulunamadı.", "Rezervasyon numarasını kontrol edin."],
    en: ["The booking was not found.", "Check its reference."],
  },
  UNAUTHORIZED: {
    tr: ["Bu işlem için yetkiniz yok.", "Bilet almaya yetkili bir hesapla giriş yapın."],
    en: ["You are not allowed to do this.", "Sign in with an account that may book."],
  },
  RATE_LIMIT_EXCEEDED: {
    tr: ["Çok fazla istek gönderildi.", "Bir dakika bekleyip yeniden deneyin."],
    en: ["There were too many requests.", "Wait a minute and try again."],
  },
  SERVICE_UNAVAILABLE: {
    tr: ["Servis şu anda kullanılamıyor.", "Biraz sonra yeniden deneyin."],
    en: ["The service is not available just now.", "Try again in a while."],
  },
  INTERNAL_ERROR: {
    tr: ["Beklenmeyen bir hata oluştu.", "Destek ekibine başvurun."],
    en: ["Something went wrong on our side.", "Contact support."],
  },
};

/** The use case would name our own id for the offer, which this caller has never seen. */
const NO_SUCH_OFFER =
  "There is no such offer in that search. Send an `offer_ref` with the `search_id` that it came with.";

export function failed({ code, message, retryable, traceId }: Failure, args: unknown): ToolReply {
  const { locale, trace_id }: Record<string, unknown> = Object(args);
  const wording = WORDINGS[code] ?? INVALID;
  const [user_message, retry_suggestion] =
    wording[isTurkish((typeof locale === "string" && locale.trim()) || undefined) ? "tr" : "en"];
  return jsonReply({
    success: false,
    error_code: wording.code ?? code,
    user_message,
    technical_message: code === "OFFER_NOT_FOUND" ? NO_SUCH_OFFER : message,
    retry_suggestion,
    retryable,
    trace_id: traceIdOf(trace_id, traceId),
  });
}
