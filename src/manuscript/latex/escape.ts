import { MATH_SYMBOLS, SUBSCRIPTS, SUPERSCRIPTS } from './symbols';

const NAMED: Record<string, string> = {
  '\\': 'textbackslash',
  '~': 'textasciitilde',
  '^': 'textasciicircum',
  '`': 'textasciigrave',
  // In LaTeX's default font encoding these three print as other characters.
  '<': 'textless',
  '>': 'textgreater',
  '|': 'textbar',
};

function formulas(): Map<string, string> {
  const pairs = [
    ...[...MATH_SYMBOLS].map(([name, symbol]) => [symbol, `\\${name}`] as const),
    ...[...SUPERSCRIPTS].map(([digit, symbol]) => [symbol, `^{${digit}}`] as const),
    ...[...SUBSCRIPTS].map(([digit, symbol]) => [symbol, `_{${digit}}`] as const),
  ];
  // pdfLaTeX knows Latin-1 and common punctuation as text. The other two need a package.
  return new Map(pairs.filter(([symbol]) => !/[\u0080-\u00FF†‡•™′≲≳]/.test(symbol)).reverse());
}

const FORMULAS = formulas();

/** Writes text so that LaTeX prints it as it is. `takesUnicode` says whether a symbol such as β may stand as typed. */
export function escapeLatex(text: string, takesUnicode: (symbol: string) => boolean): string {
  return text
    .replace(/[&%_#${}\\~^`<>|]|-(?=-)|'(?=')|[^ -~]/gu, (character) => {
      if (character in NAMED) return `\\${NAMED[character]}{}`;
      if (character === '-' || character === "'") return `${character}{}`;
      if (character <= '~') return `\\${character}`;
      const formula = FORMULAS.get(character);
      return formula && !takesUnicode(character) ? `$${formula}$` : character;
    })
    .replace(/(?<!\\)\$\$/g, () => '${}$');
}
