// The page speaks the voice's language. English wordings are the keys to the files in web/languages/.

const ENGLISH = { language: "en", words: {} };
const PLACEHOLDER = /\{(\w+)\}/g;

const { language, words } = await fetch("/api/words", { signal: AbortSignal.timeout(8000) })
  .then((reply) => (reply.ok ? reply.json() : ENGLISH))
  .catch(() => ENGLISH);

export { language };
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const known = new Map(Object.entries(words));
const lookUp = (text) => known.get(text) ?? known.get(capitalised(text));

/** Translate a wording, and put `facts` in the places that it names in braces. */
export function t(english, facts = {}) {
  return (lookUp(english) ?? english).replace(PLACEHOLDER, (whole, name) => facts[name] ?? whole);
}

function patternOf(wording) {
  const escaped = wording.replace(/[.*+?^$()|[\]\\]/g, "\\$&");
  // A fact that is not at the end stays within its sentence.
  const fact = (whole, name, at) =>
    at + whole.length === escaped.length ? `(?<${name}>.+)` : `(?<${name}>(?:(?!\\. ).)+?)`;
  return new RegExp(`^${escaped.replace(PLACEHOLDER, fact)}$`, "s");
}

// The longest come first, since they say the most about what they match.
const patterns = Object.keys(words)
  .filter((wording) => wording.includes("{"))
  .sort((one, other) => other.length - one.length)
  .map((wording) => [wording, patternOf(wording)]);

/** Translate a message from the companion, which comes with its facts already filled in. */
export function translated(message) {
  const parts = message.split(/(?<=\.) /);
  return translatedWhole(message) ?? parts.map((part) => translatedWhole(part) ?? part).join(" ");
}

function translatedWhole(message) {
  const whole = lookUp(message);
  if (whole) return whole;
  for (const [wording, pattern] of patterns) {
    const found = pattern.exec(message);
    if (!found) continue;
    const facts = Object.entries(found.groups).map(([name, fact]) => [name, translated(fact)]);
    // Such a wording as "{one} and {other}" fits much that it wasn't meant for.
    const isLoose = !/^[A-Z]|\.$/.test(wording);
    if (isLoose && facts.some(([name, fact]) => fact === found.groups[name] && / .* /.test(fact))) continue;
    return t(wording, Object.fromEntries(facts));
  }
  return null;
}

/** Translate what the HTML itself says: the text of each `data-t` element, and each `aria-label`. */
export function translatePage() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-t]"))
    element.textContent = t(element.textContent.trim());
  for (const element of document.querySelectorAll("[aria-label]")) element.ariaLabel = t(element.ariaLabel);
}
