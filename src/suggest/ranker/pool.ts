import type { Paper } from '../../core/suggestion';
import { lowerCaseWords } from '../../runtime/tokens';
import { type BodyText, bodyTextOf } from '../body/body-text';
import { type Corpus, NOT_IN_BANK } from '../memory/corpus';
import type { EncodedPaper } from '../networks/encoded-paper';
import { BodySignals } from './body-signals';
import { type Candidate, describe } from './candidate';
import { needs } from './features';
import { Meanings } from './meanings';
import { propose, shortlistOf } from './proposing';
import { LIKELY_KEYWORDS, type ListSignals, listSignals, type Signals, type TextSignals, textSignals } from './signals';

const LISTS_KEPT = 3;

export interface Gathered {
  signals: Signals;
  /** Each candidate, with a bit for each of `SOURCES` that proposed it. */
  proposed: Map<Candidate, number>;
}

/** Gathers the candidates of every source for one title and abstract. A change of the body reruns no decoder. */
export class Pool {
  private readonly described = new Map<string, Candidate>();
  private readonly lists = new Map<string, ListSignals>();
  private readonly bodies = new WeakMap<BodyText, BodySignals | undefined>();
  private readonly meanings: Meanings;

  private constructor(
    private readonly text: TextSignals,
    private readonly corpus: Corpus,
    private readonly features: readonly string[],
  ) {
    this.meanings = new Meanings(text.encoded);
  }

  /** It does only the work that the named features need. */
  static async open(
    encoded: EncodedPaper,
    corpus: Corpus,
    features: readonly string[],
    signal?: AbortSignal,
  ): Promise<Pool> {
    return new Pool(await textSignals(encoded, corpus, signal), corpus, features);
  }

  async gather(paper: Pick<Paper, 'known' | 'body'>, signal?: AbortSignal, onlyShortlist = false): Promise<Gathered> {
    const { text, meanings, features } = this;
    const list = await this.listFor(paper.known, signal);
    const body = paper.body && needs(features, 'body') ? this.bodyFor(bodyTextOf(paper.body)) : undefined;

    const phrases = propose(text, list, body, this.corpus);
    const taken = onlyShortlist ? shortlistOf([...phrases.values()], body !== undefined) : [...phrases.values()];
    const candidateFor = (key: string, form: string): Candidate => this.candidate(key, phrases.get(key)?.form ?? form);
    const known = list.knownPhrases.map(({ key, form }) => candidateFor(key, form));
    const likely: Signals['likely'] = [...text.selected]
      .slice(0, LIKELY_KEYWORDS)
      .map(([key, { form, probability }]) => [candidateFor(key, form), probability]);
    const proposed = new Map(taken.map(({ key, form, sources }) => [this.candidate(key, form), sources]));
    await meanings.learn([...proposed.keys(), ...known, ...likely.map(([candidate]) => candidate)]);
    for (const keyword of known) proposed.delete(keyword);
    return { signals: { ...text, ...list, known, likely, meanings, body }, proposed };
  }

  private async listFor(keywords: readonly string[], signal?: AbortSignal): Promise<ListSignals> {
    const key = JSON.stringify(keywords);
    const list = this.lists.get(key) ?? (await listSignals(keywords, this.text, this.corpus, signal));
    this.lists.delete(key);
    this.lists.set(key, list);
    for (const old of [...this.lists.keys()].slice(0, -LISTS_KEPT)) this.lists.delete(old);
    return list;
  }

  private bodyFor(text: BodyText): BodySignals | undefined {
    if (!this.bodies.has(text)) this.bodies.set(text, BodySignals.of(text, this.text.encoded, this.corpus));
    return this.bodies.get(text);
  }

  /** A phrase of the bank has the bank's inflection. Any other is kept by its form, so that no earlier list sways it. */
  private candidate(key: string, form: string): Candidate {
    let candidate = this.described.get(key) ?? this.described.get(`${key}\n${form}`);
    if (!candidate) {
      const id = this.corpus.idOf(key);
      const words = id === NOT_IN_BANK ? form.split(' ') : lowerCaseWords(this.corpus.spelling(id));
      candidate = describe({ key, id, words }, this.text.encoded, this.corpus, this.text.recall);
      this.described.set(id === NOT_IN_BANK ? `${key}\n${form}` : key, candidate);
    }
    return candidate;
  }
}
