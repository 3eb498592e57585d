import { describe, expect, it } from 'vitest';
import { memoize } from '../../src/core/memo';
import { presenceTest, stem, stemKey } from '../../src/core/stem';

// Each pair is a word and what NLTK's PorterStemmer gives for it.
const NLTK_STEMS = `
  caresses=caress ponies=poni ties=tie caress=caress cats=cat feed=feed agreed=agre plastered=plaster motoring=motor
  sing=sing conflated=conflat troubled=troubl sized=size hopping=hop falling=fall hissing=hiss filing=file owed=owe
  died=die spied=spi happy=happi enjoy=enjoy sky=sky skies=sky dying=die news=news proceed=proceed relational=relat
  conditionally=condit hopefully=hope analogy=analog geology=geolog digitizer=digit possibly=possibl
  vietnamization=vietnam operator=oper decisiveness=decis sensibility=sensibl triplicate=triplic formative=form
  electrical=electr goodness=good revival=reviv allowance=allow inference=infer adjustable=adjust replacement=replac
  adoption=adopt opinion=opinion communism=commun activate=activ effective=effect probate=probat rate=rate
  cease=ceas controlling=control roll=roll as=as is=is 3d=3d naïve=naïv
`;

describe('stem', () => {
  it('agrees with NLTK', () => {
    const pairs = NLTK_STEMS.trim().split(/\s+/);
    expect(pairs.map((pair) => pair.split('=')[0]).map((word) => `${word}=${stem(word)}`)).toEqual(pairs);
  });

  it('splits a phrase at anything but letters and digits', () => {
    expect(stemKey('Self-Supervised  GPT_4 Schrödinger’s')).toBe('self supervis gpt 4 schrödinger s');
  });

  it('takes a word of any length', () => {
    expect(stem(`${'y'.repeat(100_000)}ing`)).toHaveLength(100_000);
  });
});

describe('presenceTest', () => {
  const isPresent = presenceTest({ title: 'Counting graphs', abstract: 'Neural networks, trees and forests.' });

  it.each([
    ['neural network', true],
    ['network trees', true],
    ['graph neural', false],
    ['net', false],
    ['', false],
  ])('%s: %s', (phrase, expected) => {
    expect(isPresent(stemKey(phrase))).toBe(expected);
  });
});

describe('memoize', () => {
  it('computes a key once, and forgets when it is full', () => {
    const computed: string[] = [];
    const remembered = memoize(2, (key) => computed.push(key));
    for (const key of 'aabca') remembered(key);
    expect(computed.join('')).toBe('abca');
  });
});
