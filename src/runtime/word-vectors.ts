import type { Tensor } from 'onnxruntime-node';
import { addRow } from '../core/vectors';
import { floatsOf, type Graphs } from './graphs';
import { type Lexicon, UNKNOWN, WORD_PIECES } from './lexicon';

/**
 * A row for each word and then for each of `moreIds`.
 * A word outside the vocabulary gets its vector from its spelling.
 */
export async function wordVectors(
  graphs: Graphs,
  lexicon: Lexicon,
  words: readonly string[],
  moreIds: readonly number[] = [],
): Promise<Tensor> {
  const spellings = new Int32Array(words.length * WORD_PIECES);
  const ids = words.map((word, row) => {
    const id = lexicon.wordIds.get(word);
    if (id === undefined) spellings.set(lexicon.split(word).slice(0, WORD_PIECES), row * WORD_PIECES);
    return id ?? UNKNOWN;
  });
  const inputs = {
    ids: graphs.ints(ids.concat(moreIds)),
    spellings: graphs.ints(spellings, [words.length, WORD_PIECES]),
  };
  return (await graphs.run('word-vectors', inputs)).vectors;
}

/** A row for each phrase: the mean of its words' vectors, or zeros where it has no word. */
export async function meanVectors(
  graphs: Graphs,
  lexicon: Lexicon,
  phrases: readonly (readonly string[])[],
): Promise<Tensor> {
  // Only the unlisted words need spelling out. The first entry keeps the graph's input from being empty.
  const distinct = [...new Set(phrases.flat())];
  const spelled = [lexicon.words[UNKNOWN], ...distinct.filter((word) => !lexicon.wordIds.has(word))];
  const listed = distinct.filter((word) => lexicon.wordIds.has(word));
  const rows = new Map([...spelled, ...listed].map((word, row) => [word, row]));
  const tensor = await wordVectors(
    graphs,
    lexicon,
    spelled,
    listed.map((word) => lexicon.wordIds.get(word) ?? UNKNOWN),
  );
  const [vectors, size] = [floatsOf(tensor), tensor.dims[1]];
  const means = new Float32Array(phrases.length * size);
  phrases.forEach((words, phrase) => {
    const mean = means.subarray(phrase * size, (phrase + 1) * size);
    for (const word of words) addRow(mean, vectors, (rows.get(word) ?? 0) * size, 1 / words.length);
  });
  return graphs.floats(means, [phrases.length, size]);
}
