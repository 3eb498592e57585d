import { presenceTest, stemKey, stems } from '../../src/core/stem';
import type { Keyphrase, Paper } from '../../src/core/suggestion';
import { textRankSuggester } from '../../src/suggest/baselines';
import type { BankPhrase, Models } from '../../src/suggest/model-types';

export interface FakeOptions {
  /** What every suggester ranks, best first. The default is TextRank on the paper. */
  ranking?: (string | (Partial<Keyphrase> & { text: string }))[];
  /** The title drafts, best first. The default is the start of each sentence. */
  drafts?: string[];
  /** The corpus's phrases, most listed first. */
  bank?: string[];
  /** Groups of phrases that embed alike. Any other phrase embeds as its bag of words. */
  meanings?: string[][];
  /** By stem. The corpus lacks any other word. */
  wordCounts?: Record<string, { found: number; ends: number }>;
}

const DIMENSIONS = 256;
const WORDS_READ = 400;

function embedding(phrase: string, meanings: string[][]) {
  const group = meanings.find((phrases) => phrases.some((member) => stemKey(member) === stemKey(phrase)));
  const vector = new Float32Array(DIMENSIONS);
  for (const word of stems(group?.[0] ?? phrase)) {
    let state = [...word].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), 7);
    for (let i = 0; i < DIMENSIONS; i++) {
      state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + i + 1;
      vector[i] += state & 0x10000 ? 1 : -1;
    }
  }
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

function sentenceStarts(paper: Paper) {
  return paper.abstract.split(/(?<=\.)\s+/).map((sentence) => sentence.split(/\s+/).slice(0, 10).join(' '));
}

/** Models that load nothing. `calls` counts the uses of each part. */
export function fakeModels({ ranking, drafts, bank = [], meanings = [], wordCounts = {} }: FakeOptions = {}) {
  const calls = { rank: 0, draftTitles: 0, embeddedPhrases: 0 };
  const entries: BankPhrase[] = bank.map((text, i) => ({ text, papers: 10 * (bank.length - i) }));
  const models: Models = {
    keyphrases: {
      method: () => ({
        async rank(paper, signal) {
          signal?.throwIfAborted();
          calls.rank++;
          if (!ranking) return textRankSuggester().rank(paper);
          const isPresent = presenceTest(paper);
          return ranking.map((item, i) => {
            const phrase = typeof item === 'string' ? { text: item } : item;
            return { score: 1 / (i + 2), present: isPresent(stemKey(phrase.text)), ...phrase };
          });
        },
      }),
      prefetch: async () => {},
      wordsRead(paper) {
        const total = paper.abstract.split(/\s+/).filter(Boolean).length;
        return { read: Math.min(total, WORDS_READ), total };
      },
    },
    titles: {
      async read(paper, signal) {
        signal?.throwIfAborted();
        calls.draftTitles++;
        const unwritten = [...(drafts ?? sentenceStarts(paper))];
        return {
          forms: [{ form: 'topic', probability: 1, length: 1 }],
          selected: new Map(stems(paper.abstract).map((word) => [word, 0.5])),
          write: async (plans) =>
            unwritten.splice(0).map((text) => ({
              text,
              plan: plans.find(({ name }) => !name || text.toLowerCase().startsWith(`${name.text.toLowerCase()}:`)),
            })),
          score: async (written) =>
            written.map((draft, i) => ({
              ...draft,
              logProbability: -4 - 0.1 * i,
            })),
        };
      },
    },
    phrases: {
      async embed(phrases) {
        calls.embeddedPhrases += phrases.length;
        return phrases.map((phrase) => embedding(phrase, meanings));
      },
      bankPhrases: (prefix, limit) =>
        entries.filter(({ text }) => text.toLowerCase().startsWith(prefix.toLowerCase())).slice(0, limit),
      wordCounts: (stem) => wordCounts[stem] ?? { found: 0, ends: 0 },
      bankPhrase: (phrase) => entries.find(({ text }) => stemKey(text) === stemKey(phrase)),
    },
    deviceInUse: () => ({ device: 'cpu', reason: 'fake models' }),
    dispose: async () => {},
  };
  return Object.assign(models, { calls });
}
