const SHORTEST = 32;
/** Random keys lose a character or two to chance patterns, and hardly ever more. */
const FEWEST_UNFORESEEN = 18;

const PLACEHOLDER =
  /change.?(me|this|it)|replace.?(me|this|with)|password|passwort|secret|example|placeholder|production|perron|random|string|your|super|token|admin|test|demo|long|here|key|api/g;
const KEYBOARD = "1234567890 qwertyuiop qwertzuiop azertyuiop asdfghjkl qsdfghjklm zxcvbnm yxcvbnm wxcvbn";

/** Whether a key is short, or mostly repeats, counting, keyboard rows and the words of a template. */
export function isGuessable(key: string): boolean {
  if (key.length < SHORTEST) return true;
  const text = key
    .toLowerCase()
    .replace(PLACEHOLDER, "*")
    .replace(/[-_. ]/g, "");
  return text.split("").filter((_, at) => !isForeseen(text, at)).length < FEWEST_UNFORESEEN;
}

function isForeseen(text: string, at: number): boolean {
  if (at < 2) return false;
  const last = text.slice(at - 2, at + 1);
  const isKeyboardRun = KEYBOARD.includes(last) || KEYBOARD.includes([...last].reverse().join(""));
  // A stride of two finds "a1b2c3" and "001122".
  return isKeyboardRun || text.slice(0, at).includes(last) || counts(text, at, 1) || counts(text, at, 2);
}

function counts(text: string, at: number, stride: number): boolean {
  const stepTo = (position: number) => text.charCodeAt(position) - text.charCodeAt(position - stride);
  return Math.abs(stepTo(at)) <= 1 && stepTo(at) === stepTo(at - stride);
}
