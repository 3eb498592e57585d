/** Stands where a citation or the like was dropped, until `tidy` closes the gap. */
export const DROPPED = '\uF780';

const LITERAL_BASE = 0xf700;

/** Moves ASCII to private characters, one for one, so that no reader takes it for markup. */
export function literal(text: string): string {
  return text.replace(/[ -~]/g, (character) => String.fromCharCode(LITERAL_BASE + character.charCodeAt(0)));
}

export function restoreLiterals(text: string): string {
  return text.replace(/[\uF720-\uF77E]/g, (character) => String.fromCharCode(character.charCodeAt(0) - LITERAL_BASE));
}

export function collapse(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The last step of every conversion to plain text. */
export function tidy(converted: string): string {
  let text = collapse(restoreLiterals(converted).replace(/[\u00AD\u200B\uFEFF]/g, ''));
  if (text.includes(DROPPED)) text = closeGaps(text);
  return text.normalize('NFC');
}

function closeGaps(text: string): string {
  return collapse(
    text
      .replace(/\uF780(?: ?[,;]? ?\uF780)+/g, DROPPED)
      .replace(/[([<] ?(?:(?:see(?: also)?|e\.g\.|cf\.),? ?)?\uF780 ?[)\]>]/g, DROPPED)
      // "See [1]." has lost its object, so what is left is not a sentence to close.
      .replace(/\b(see) ?\uF780\.$/i, '$1')
      .replace(/ ?\uF780(?: ?(?=[.,;:!?)\]]))?/g, ''),
  );
}

/** Equal for phrases that are the same as plain text, ignoring case. */
export function phraseKey(phrase: string): string {
  return collapse(phrase.normalize('NFKC').toLowerCase())
    .replace(/[‘’]/g, "'")
    .replace(/[‐‑–—]/g, '-');
}
