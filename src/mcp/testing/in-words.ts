import { PerronError } from "../../model/errors.ts";
import { messageOf, sayEach } from "../notices/say.ts";

/** What a use case gives or throws, as the model would read it: notices, an answer with notes, or a failure. */
export function inWords(subject) {
  if (subject instanceof Promise) return subject.then(inWords, (error) => Promise.reject(inWords(error)));
  if (subject instanceof PerronError) return Object.assign(new Error(), subject, { message: messageOf(subject) });
  if (Array.isArray(subject)) return sayEach(subject);
  if (typeof subject !== "function") return subject?.notes ? { ...subject, notes: sayEach(subject.notes) } : subject;
  return () => {
    try {
      return subject();
    } catch (error) {
      throw inWords(error);
    }
  };
}
