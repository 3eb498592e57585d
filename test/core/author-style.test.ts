import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { AuthorStyle } from '../../src/core/author-style';
import { PhraseSet } from '../../src/core/phrase-forms';

function styleOf(abstract: string, known: string[] = [], title = '') {
  return new AuthorStyle({ title, abstract, known });
}

describe('natural case', () => {
  it.each([
    ['an acronym of the text', 'We tune a TideNet with LoRA.', 'tidenet', 'TideNet'],
    ['its singular', 'We compare TGNs.', 'tgn', 'TGN'],
    ['its plural', 'We train a TGN.', 'tgns', 'TGNs'],
    ['a name that is also a word', 'The tool is written in Rust.', 'rust', 'Rust'],
    ['the start of a sentence', 'Tidal flats erode.', 'Tidal flats', 'tidal flats'],
    ['the start after a heading', 'Methods: Soil cores were cut.', 'Soil cores', 'soil cores'],
    ['a definition', 'We use Tidal Graph Networks (TGNs).', 'Tidal Graph Networks', 'tidal graph networks'],
    ['a name in a definition', 'We fit a Markov Random Field (MRF).', 'Markov Random Field', 'Markov random field'],
    ['a term across a preposition', 'We use Mapping of Marshes with Noise.', 'with noise', 'with noise'],
    ['two names across a preposition', 'It was made by Mozilla in Rust.', 'in rust', 'in Rust'],
    ['a one-word definition', 'We record the Electrocardiogram (ECG).', 'Electrocardiogram', 'electrocardiogram'],
    ['a long name', 'We dug in Quellmoor Nature Park.', 'quellmoor nature park', 'Quellmoor Nature Park'],
    ['a word with both cases', 'Our SEED picks a seed set.', 'seed set', 'seed set'],
    ['a word from elsewhere', 'Our method, SEED, is fast.', 'random seed', 'random seed'],
    ['a shouted heading', 'We ask why. CONCLUSIONS: None.', 'conclusions', 'conclusions'],
    ["the corpus's commonest spelling", '', 'Machine Learning', 'machine learning'],
    ["the corpus's shouting", '', 'MACHINE LEARNING', 'machine learning'],
    ["the corpus's names", '', 'bayesian fmri analysis', 'Bayesian fMRI analysis'],
    ['a name of ordinary words', '', 'internet of things security', 'Internet of Things security'],
    ['dimensions', '', '3d printing', '3D printing'],
  ])('%s', (_, abstract, given, expected) => {
    expect(styleOf(abstract).natural(given)).toBe(expected);
  });

  it.each(['Mapping Tidal Flats From Orbit', 'MAPPING TIDAL FLATS FROM ORBIT'])('learns nothing from "%s"', (title) => {
    expect(styleOf('', [], title).natural(title.slice(8, 19))).toBe('tidal flats');
  });

  it('changes only the case', () => {
    const words = fc.array(
      fc.constantFrom('the', 'GPU', 'GPUs', 'Rust', 'New', 'York', 'as', 'A', 'é', 'S', '3d', '(', '-', '. ', ' ', ' '),
    );
    fc.assert(
      fc.property(words, words, (abstract, phrase) => {
        expect(styleOf(abstract.join('')).natural(phrase.join('')).toLowerCase()).toBe(phrase.join('').toLowerCase());
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('list case', () => {
  it.each([
    [[], 'lower'],
    [['soil erosion', 'Markov chains', 'GIS'], 'lower'],
    [['Soil erosion', 'remote sensing'], 'lower'],
    [['Python', 'MCMC'], 'lower'],
    [['Soil erosion'], 'sentence'],
    [['Erosion', 'Sediment'], 'sentence'],
    [['Soil erosion', 'Internet of Things', 'Sediment'], 'sentence'],
    [['Erosion', 'Remote Sensing'], 'title'],
    [['Soil erosion', 'Remote Sensing', 'Theory of Mind'], 'title'],
  ])('%j is in %s case', (known, expected) => {
    expect(styleOf('', known).listCase).toBe(expected);
  });

  it.each([
    ['self-supervised theory of mind', 'Self-supervised theory of mind', 'Self-Supervised Theory of Mind'],
    ['mRNA vaccines', 'mRNA vaccines', 'mRNA Vaccines'],
    ['k-means clustering', 'k-means clustering', 'k-Means Clustering'],
    ['α-helix', 'α-helix', 'α-Helix'],
    ['p53 pathway', 'p53 pathway', 'p53 Pathway'],
    ["nature's laws", "Nature's laws", "Nature's Laws"],
    ['tidepool sampler', 'tidepool sampler', 'tidepool Sampler'],
  ])('%s', (phrase, sentence, title) => {
    const style = styleOf('tidepool is a Python library.');
    expect([style.inCase(phrase, 'sentence'), style.inCase(phrase, 'title')]).toEqual([sentence, title]);
  });
});

describe('forms of one phrase', () => {
  const abstract = 'We use tidal graph networks (TGNs), a SALT (shore and lagoon tracker) and rip lines (RL).';

  function areForms(a: string, b: string) {
    const set = new PhraseSet<true>(styleOf(abstract).acronyms);
    set.add(a, true);
    return set.find(b) === true;
  }

  it.each([
    ['neural network', 'Neural Networks'],
    ['sparse matrix', 'sparse matrices'],
    ['meta-analysis', 'meta analyses'],
    ['pre-training', 'pretraining'],
    ['data set', 'datasets'],
    ['behaviour modelling', 'behavior modeling'],
    ['optimisation', 'optimization'],
    ['paediatric anaemia', 'pediatric anemia'],
    ['Schrödinger equation', 'Schrodinger equation'],
    ["Parkinson's disease", 'Parkinson disease'],
    ['quality of data', 'data quality'],
    ['TGN', 'tidal graph networks'],
    ['TGN training', 'tidal graph network training'],
    ['SALT', 'shore and lagoon tracker'],
    ['RL', 'rip lines'],
    ['ECG', 'electrocardiogram'],
    ['WRS', 'wave runup sensor'],
    ['sea wall height (SWH)', 'sea wall heights'],
  ])('%s = %s', (a, b) => {
    expect([areForms(a, b), areForms(b, a)]).toEqual([true, true]);
  });

  it.each([
    ['generalization', 'generation'],
    ['C++', 'C#'],
    ['GPS', 'GP'],
    ['text to image', 'image to text'],
    ['RL', 'reinforcement learning'],
    ['AI', 'active inference'],
    ['TGN', 'toy game nets'],
    ['neural network', 'graph neural network'],
  ])('%s is not %s', (a, b) => {
    expect([areForms(a, b), areForms(b, a)]).toEqual([false, false]);
  });
});
