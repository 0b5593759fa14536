// Values as people type them: no quotes, and commas between the items of a list. Whatever that
// cannot say is shown, and may be typed, as in TOML.
import type { Field } from "../engine/questions.js";
import { isSame, readToml, valueText, type Value } from "../project/toml.js";

export type Reader = (text: string) => Value;

const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;
const RANGE = new RegExp(`^(${NUMBER}) to (${NUMBER})(?: by (${NUMBER}))?$`, "i");

const isNumber = (text: string): boolean =>
  new RegExp(`^${NUMBER}$`, "i").test(text) && isFinite(Number(text));

/** "0,5" and "1,000" stay whole, to be refused. "2,4,6" and "0.1,0.3" can only be lists. */
function itemsOf(text: string): string[] {
  const mayBeOneNumber = (part: string): boolean =>
    /^[-+]?(\d+,\d+|\d{1,3}(,000|,\d{3}(?=,000))+)$/.test(part);
  const parts = text.split(/,\s|[\t\n]/).map((part) => part.trim());
  return parts
    .flatMap((part) => (mayBeOneNumber(part) ? [part] : part.split(",")))
    .map((item) => item.trim())
    .filter(Boolean);
}

const asToml = (text: string): Value | undefined =>
  /^[[{"]/.test(text) ? readToml(`value = ${text}`)?.get("value") : undefined;

export const numberOrText = (text: string): number | string =>
  isNumber(text.trim()) ? Number(text) : text;

function plainValue(text: string): Value {
  if (text === "true" || text === "false") return text === "true";
  return numberOrText(text);
}

/** Where nothing is known of the key. */
export const readAny: Reader = (text) =>
  asToml(text) ?? (text.includes(",") ? itemsOf(text).map(plainValue) : plainValue(text));

/** What fits none of the field's forms stays text, for the engine to refuse in its own words. */
export function readerFor({ accepts, choices }: Field): Reader {
  const takes = (...forms: string[]): boolean => forms.some((form) => accepts.includes(form));
  return (text) => {
    const toml = asToml(text);
    if (toml !== undefined || choices.includes(text)) return toml ?? text;
    const plain = plainValue(text);
    if (
      typeof plain === "number"
        ? takes("integer", "number")
        : typeof plain === "boolean" && takes("boolean")
    )
      return plain;
    const items = itemsOf(text);
    if (items.length === 1 && takes("text", "file")) return text;
    if (takes("integer list", "number list") && items.every(isNumber)) return items.map(Number);
    return takes("text list") ? items : text;
  };
}

/** The values of a swept key: "0.1, 0.3", or "0 to 1 by 0.25". */
export function sweepReader(readItem: Reader): Reader {
  return (text) => {
    const ends = RANGE.exec(text)?.slice(1).filter(Boolean);
    if (ends)
      return new Map(ends.map((end, index) => [["from", "to", "step"][index] ?? "", Number(end)]));
    return asToml(text) ?? itemsOf(text).map(readItem);
  };
}

function plainText(value: Value): string {
  if (Array.isArray(value)) return value.map(plainText).join(", ");
  if (!(value instanceof Map)) return String(value);
  const [from, to, step] = [...value.values()].map(plainText);
  return `${from ?? ""} to ${to ?? ""}${step === undefined ? "" : ` by ${step}`}`;
}

/** Text that `read` turns into this very value. */
export function typedText(value: Value | undefined, read: Reader): string {
  if (value === undefined) return "";
  const plain = plainText(value);
  return plain !== "" && isSame(read(plain.trim()), value) ? plain : valueText(value);
}

/** An empty field takes its key away. */
export const typedValue = (text: string, read: Reader): Value | undefined =>
  text.trim() === "" ? undefined : read(text.trim());
