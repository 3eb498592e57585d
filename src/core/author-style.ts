import { Acronyms } from './acronyms';
import { type Case, casesOf, inCase, listCase } from './casing';
import { PaperText } from './paper-text';
import { splitDefinition } from './phrase-forms';
import { naturalCase } from './spelling';
import type { Paper } from './suggestion';

/** How one author writes: their words, their acronyms and the case of their keyword list. */
export class AuthorStyle {
  readonly text: PaperText;
  readonly acronyms: Acronyms;
  readonly listCase: Case;
  /** A keyword gives its acronym in brackets. */
  readonly definesAcronyms: boolean;

  constructor(paper: Paper) {
    this.text = new PaperText(paper);
    this.acronyms = new Acronyms(this.text);
    this.listCase = listCase(paper.known.map((keyword) => this.casesOf(keyword)));
    this.definesAcronyms = paper.known.some((keyword) => splitDefinition(keyword) !== undefined);
  }

  natural(phrase: string): string {
    return naturalCase(phrase, this.text);
  }

  casesOf(keyword: string): Case[] {
    return casesOf(keyword, this.natural(keyword));
  }

  /** A name that the author leaves in lower case even at the start of a sentence keeps that case. */
  inCase(naturalPhrase: string, style: Case = this.listCase): string {
    return inCase(naturalPhrase, style, (word) => this.text.isLowerCaseName(word));
  }
}
