/** The names of the findings, as settings and flags spell them, each with what it reports. */
export const RULES = {
  'keyword-count': 'Too few or too many keywords for the class.',
  'keyword-order': 'A list out of alphabetical order, where the class asks for it.',
  'duplicate-keyword': 'A keyword that repeats another, also as a plural, variant spelling or acronym.',
  'mixed-case': 'A keyword that is cased unlike the rest of the list.',
  'mixed-separators': 'A list that uses more than one separator.',
  'placeholder-keyword': "A keyword left over from a template, such as 'keyword1'.",
  'unprinted-list': 'A list that the class will not print.',
  'outside-vocabulary': "A keyword that the venue's vocabulary lacks.",
} as const;

export type Rule = keyof typeof RULES;

export const RULE_NAMES = Object.keys(RULES) as Rule[];
