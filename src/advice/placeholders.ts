import type { PaperText } from '../core/paper-text';
import { fix, type Item, type Check, removal } from './check';

const KEYWORD = '(?:key[ -]?(?:word|phrase)|index term)s?';
const NUMBER = '(?:\\d+|one|two|three|four|five|six|[a-f])';
const QUALIFIER =
  '(?:first|second|third|fourth|fifth|last|another|more|other|some|your|my|a|dummy|sample|example|optional)';
const PLACEHOLDER = new RegExp(
  `^(?:${[
    `(?:${KEYWORD}|tag|term|kwd?)[ _-]?${NUMBER}(?: \\(.*)?`,
    `${QUALIFIER}(?: ${QUALIFIER})? ${KEYWORD}`,
    `(?:(?:please )?(?:add|insert|enter|list|put|type|write) )(?:\\S+ ){0,4}${KEYWORD}\\b.*`,
    `(?:your )?${KEYWORD} (?:go(?:es)? )?here`,
    'lorem(?: ipsum)?|ipsum|todo|to be added|fixme|xxx+|[.…?]+',
  ].join('|')})$`,
  'i',
);

/** The sample lists of widely used templates. Their items are placeholders only where most are still there. */
const TEMPLATE_LISTS = [
  'ieee, ieeetran, journal, latex, paper, template, computer society, article submission, typesetting',
  'component, formatting, style, styling, insert',
  'datasets, neural networks, gaze detection, text tagging',
  'do, not, us, use, this, code, put, the, correct, terms, for, your, paper',
  'latex class, paper template, paper formatting, ceur-ws',
  'manuscript format, template, spie proceedings, latex',
].map((list) => new Set(list.split(', ')));
const FEWEST_OF_A_TEMPLATE = 4;

export function findPlaceholders(items: readonly Item[], text: PaperText): Item[] {
  const listed = new Set(items.map((item) => item.text.toLowerCase()));
  const templates = TEMPLATE_LISTS.filter(
    (template) => [...template].filter((keyword) => listed.has(keyword)).length >= FEWEST_OF_A_TEMPLATE,
  );
  return items.filter(
    (item) =>
      PLACEHOLDER.test(item.text) ||
      (/^key ?words?$/i.test(item.text) && text.uses('keyword').length === 0) ||
      templates.some((template) => template.has(item.text.toLowerCase())),
  );
}

export const placeholderKeywords: Check = ({ document, placeholders }) => {
  const removeAll =
    placeholders.length > 1
      ? fix(`Remove all ${placeholders.length} placeholders`, () =>
          document.removeAt(placeholders.map(({ index }) => index)),
        )
      : [];
  return placeholders.map((item) => ({
    message: `"${item.text}" looks like a template's placeholder.`,
    span: item.span,
    fixes: [...removeAll, ...removal(document, item)],
  }));
};
