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
  return (lookUp(english) ?? english).replace(PLACEHOLDER, (whole, name) =>
    Object.hasOwn(facts, name) ? facts[name] : whole,
  );
}

/** Word a message from the companion. Each of its facts is a message too. */
export function worded({ wording, facts }) {
  return t(wording, Object.fromEntries(Object.entries(facts).map(([name, fact]) => [name, worded(fact)])));
}

/** Translate what the HTML itself says: the text of each `data-t` element, and each `aria-label`. */
export function translatePage() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-t]"))
    element.textContent = t(element.textContent.trim());
  for (const element of document.querySelectorAll("[aria-label]")) element.ariaLabel = t(element.ariaLabel);
}
