import type { Paper } from '../../core/suggestion';
import type { Graphs, Tensor } from '../../runtime/graphs';
import type { Lexicon, Source } from '../../runtime/lexicon';
import { encode, read } from '../../runtime/reading';
import { Study } from './study';

const TEXTS_KEPT = 2;

function textOf(paper: Paper): string {
  return `${paper.title}\0${paper.abstract}`;
}

/** Encodes each text once, and keeps the last few. */
export class Studies {
  private readonly recent = new Map<string, Study>();
  private ahead = new Map<string, Tensor>();

  constructor(
    private readonly graphs: Graphs,
    private readonly lexicon: Lexicon,
  ) {}

  /** Undefined for a text with no word. */
  async of(paper: Paper, signal?: AbortSignal): Promise<Study | undefined> {
    const text = textOf(paper);
    const study = this.recent.get(text) ?? (await this.make(this.sourceOf(paper), this.ahead.get(text), signal));
    if (!study) return undefined;
    this.recent.delete(text);
    this.recent.set(text, study);
    for (const old of [...this.recent.keys()].slice(0, -TEXTS_KEPT)) this.recent.delete(old);
    return study;
  }

  /** On a CPU, the padding of a group costs more than grouping saves. */
  async prefetch(papers: readonly Paper[]): Promise<void> {
    await this.graphs.load('encoder');
    if (this.graphs.inUse?.device === 'cpu' || papers.length < 2) return;
    const states = await encode(
      this.graphs,
      papers.map((paper) => this.sourceOf(paper)),
    );
    this.ahead = new Map(papers.map((paper, index) => [textOf(paper), states[index]]));
  }

  private sourceOf(paper: Paper): Source {
    return this.lexicon.source(paper.title, paper.abstract);
  }

  private async make(source: Source, encoded?: Tensor, signal?: AbortSignal): Promise<Study | undefined> {
    if (!source.words.length) return undefined;
    const states = encoded ?? (await encode(this.graphs, [source], signal))[0];
    return new Study(this.graphs, this.lexicon, await read(this.graphs, this.lexicon, source, states));
  }
}
