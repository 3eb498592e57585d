import { ModelError } from '../../core/errors';
import type { Evidence, Keyphrase, Paper } from '../../core/suggestion';
import { floatsOf, type Graphs } from '../../runtime/graphs';
import type { ModelFolder } from '../../runtime/model-folder';
import type { Corpus } from '../memory/corpus';
import { keyOf } from '../networks/phrase-key';
import type { PaperEncoder } from '../networks/paper-encoder';
import type { EncodedPaper } from '../networks/encoded-paper';
import type { RankingMethod } from '../model-types';
import type { Candidate } from './candidate';
import { FEATURE_NAMES, featuresOf } from './features';
import { textOf } from './inflection';
import { Pool } from './pool';
import type { Signals } from './signals';

/** A network speaks for a phrase that it ranks this high. */
const CREDITED_RANKS = 30;
const CREDITED_COMPANION = 0.04;
const MOST_FROM_SHORTLIST = 25;

function evidenceFor(candidate: Candidate, signals: Signals, paper: Paper): Evidence {
  const { key, id } = candidate;
  const credits = (proposals: Signals['dkpc']): boolean => (proposals.get(key)?.rank ?? Infinity) < CREDITED_RANKS;
  const networks: Evidence['networks'] = [];
  if (credits(signals.dkpc)) networks.push('dkpc');
  if (credits(signals.selected) || credits(signals.generated)) networks.push('sgg');
  const evidence = { networks, corpusPapers: candidate.counts.listed, similarPapers: signals.recall.listedBy.get(id) };
  const shares = signals.companions.map((tally) => tally.get(id) ?? 0);
  const companion = signals.known[shares.indexOf(Math.max(CREDITED_COMPANION, ...shares))] as Candidate | undefined;
  return { ...evidence, goesWith: companion && paper.known.find((keyword) => keyOf(keyword) === companion.key) };
}

/** One learned ranker over the candidates of DKPC, SGG, the phrase bank, the corpus memory and the body. */
export function bestSuggester(
  encoder: PaperEncoder,
  corpus: Corpus,
  graphs: Graphs,
  folder: ModelFolder,
): RankingMethod {
  const names = folder.manifest.ranker?.features ?? [];
  if (!names.length || names.some((name) => !FEATURE_NAMES.includes(name))) {
    throw new ModelError(`${folder.path('ranker.onnx')} was fitted on other features than this release computes.`);
  }
  const pools = new WeakMap<EncodedPaper, Pool>();
  return {
    async rank(paper, signal, wanted = Infinity): Promise<Keyphrase[]> {
      const encoded = await encoder.of(paper, signal);
      if (!encoded) return [];
      const pool = pools.get(encoded) ?? (await Pool.open(encoded, corpus, names, signal));
      pools.set(encoded, pool);
      const { signals, proposed } = await pool.gather(paper, signal, wanted <= MOST_FROM_SHORTLIST);
      const candidates = [...proposed.keys()];
      const features = graphs.floats(featuresOf(names, candidates, signals), [candidates.length, names.length]);
      const probabilities = floatsOf((await graphs.run('ranker', { features }, signal)).chances);
      // Few of several hundred candidates are ever shown, so each is spelled and explained only when read.
      return candidates
        .map((candidate, row) => ({
          get text() {
            return textOf(candidate, signals, corpus);
          },
          score: probabilities[row],
          present: candidate.places.length > 0,
          get evidence() {
            return evidenceFor(candidate, signals, paper);
          },
        }))
        .sort((a, b) => b.score - a.score);
    },
  };
}
