// What a submission form asks for, beyond the keyword list.
import type { Finding, KeywordItem, Span } from './manuscript';

/** arXiv takes ASCII with TeX maths. Any other form takes plain text. */
export const EXPORT_TARGETS = ['arxiv', 'form'] as const;
export type ExportTarget = (typeof EXPORT_TARGETS)[number];

/** arXiv refuses a longer abstract. */
export const ARXIV_CHARACTERS = 1920;

/** The fields, ready to paste. */
export interface FormText {
  title: string;
  /** With its paragraphs and list items. */
  abstract: string;
  keywords: string[];
  /** What was left out, such as a citation that the bibliography lacks. */
  notices: string[];
}

export interface FrontMatter {
  /** The class, or the output format of a Markdown header. */
  template: string;
  /** The keys of the works that the abstract cites. */
  citations: string[];
  /** The short title, or the title itself where the class prints that in its place. */
  runningHead?: KeywordItem;
  highlights?: { span: Span; items: KeywordItem[] };
}

/** One line of the checklist. It is met where it has no findings. */
export interface SubmissionCheck {
  name: string;
  /** How the manuscript stands, such as "212 of 250 words". */
  detail: string;
  /** The class files or guides that state its rules. */
  sources: string[];
  findings: Finding[];
}

export interface Submission {
  /** Undefined where no venue is implied or named, so that only what every form needs is checked. */
  venue?: { name: string; title: string };
  checks: SubmissionCheck[];
}
