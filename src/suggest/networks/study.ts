import type { Graphs } from '../../runtime/graphs';
import type { Lexicon } from '../../runtime/lexicon';
import {
  type BankScores,
  complete,
  type Known,
  readKnown,
  scoreBank,
  selectAndGenerate,
  type Selected,
} from '../../runtime/networks';
import type { Phrases } from '../../runtime/phrase-search';
import type { Reading } from '../../runtime/reading';
import { type Corpus, NOT_IN_BANK } from '../memory/corpus';
import { keyOf } from './phrase-key';
import { lowerCaseWords } from '../../runtime/tokens';

export const BEAM_WIDTHS = { dkpc: 30, sgg: 50 };

/** One text as the networks see it. It keeps all that no keyword bears on, so that ranking again is quick. */
export class Study {
  private readonly stemPlaces = new Map<string, number[]>();
  private selection?: Selected;

  constructor(
    private readonly graphs: Graphs,
    readonly lexicon: Lexicon,
    readonly reading: Reading,
  ) {
    reading.stems.forEach((stem, place) => {
      const places = this.stemPlaces.get(stem);
      if (places) places.push(place);
      else this.stemPlaces.set(stem, [place]);
    });
  }

  known(keywords: readonly string[]): Promise<Known> {
    return readKnown(this.graphs, this.lexicon, keywords);
  }

  dkpc(known: Known, signal?: AbortSignal): Promise<Phrases> {
    return complete(this.graphs, this.reading, known, { width: BEAM_WIDTHS.dkpc, signal });
  }

  async sgg(signal?: AbortSignal): Promise<Selected> {
    return (this.selection ??= await selectAndGenerate(this.graphs, this.reading, { width: BEAM_WIDTHS.sgg, signal }));
  }

  bank(known: Known): Promise<BankScores> {
    return scoreBank(this.graphs, this.reading, known);
  }

  /** The first word of each run of the title, or of the abstract, that has these stems. */
  placesOf(stems: readonly string[]): number[] {
    const { stems: text, source } = this.reading;
    return (this.stemPlaces.get(stems[0]) ?? []).filter(
      (start) =>
        stems.every((stem, offset) => text[start + offset] === stem) &&
        (start >= source.titleWords || start + stems.length <= source.titleWords),
    );
  }

  written(start: number, length: number): string {
    const words = this.reading.source.words.slice(start, start + length);
    return words.map((word, offset) => (offset ? word.gap : '') + word.written).join('');
  }

  /** Gives a network's bare words their capitals and hyphens, from the corpus or else from the text. */
  spell(form: string, corpus: Corpus): string {
    const key = keyOf(form);
    const id = corpus.idOf(key);
    const places = this.placesOf(key.split(' '));
    const words = form.split(' ');
    if (id !== NOT_IN_BANK && (!places.length || lowerCaseWords(corpus.spelling(id)).join(' ') === form)) {
      return corpus.spelling(id);
    }
    const text = this.reading.source.words;
    const start = places.find((place) => words.every((word, offset) => text[place + offset].text === word));
    return start === undefined ? form : this.written(start, words.length);
  }
}
