import { expect, it } from 'vitest';
import { InputError, ModelError } from '../../src/core/errors';
import type { Caller } from '../../src/extension/child/supervisor';
import { Dismissals } from '../../src/extension/dismissals';
import { Session } from '../../src/extension/panel/session';
import { SuggestionSource } from '../../src/extension/suggestions';
import type { Reading } from '../../src/protocol/worker';
import { memoryStorage } from './memory-storage';

interface Request {
  method: string;
  signal: AbortSignal;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

const settle = () => new Promise(setImmediate);
const phrases = (...texts: string[]) => ({
  keyphrases: texts.map((text) => ({ text, score: 0.5, present: false })),
  notices: [],
});

function readingOf(abstract: string, keywords: string[] = [], root = 'main.tex'): Reading {
  const paper = { title: 'Soil drought', abstract, known: keywords };
  return { ...paper, root, files: [root], keywords, paper, places: {}, abstractLookedFor: '\\abstract', findings: [] };
}

/** A session whose models answer when the test does, even to a cancelled request. */
function scene() {
  const requests: Request[] = [];
  const models = {
    call: (method: string, _params: unknown, signal: AbortSignal) =>
      new Promise((resolve, reject) => requests.push({ method, signal, resolve, reject })),
  } as Caller;
  const dismissals = new Dismissals(memoryStorage());
  let read: Reading | Error;
  const session = new Session({
    read: async () => (read instanceof Error ? Promise.reject(read) : read),
    findingsOf: () => [],
    vocabularyFor: () => undefined,
    suggestions: new SuggestionSource(models, dismissals),
    publish: () => {},
    models,
    dismissals,
  });
  session.follow({ name: 'main.tex', file: 'main.tex' });
  return {
    session,
    requests,
    shown: () => session.state.suggestions.items.map(({ text }) => text),
    show(reading: Reading | Error) {
      read = reading;
      void session.refresh();
      return settle();
    },
    answer(result: unknown, index = -1) {
      const request = requests.at(index)!;
      if (result instanceof Error) request.reject(result);
      else request.resolve(result);
      return settle();
    },
  };
}

it('shows keyphrases before it asks for titles', async () => {
  const { session, requests, show, answer, shown } = scene();
  await show(readingOf('First.', ['drought', 'fungi']));
  expect(session.state).toMatchObject({ suggestions: { busy: true }, paper: { title: { covers: ['drought'] } } });
  expect(requests.map(({ method }) => method)).toEqual(['keyphrases']);
  await answer(phrases('soil'));
  expect(shown()).toEqual(['soil']);
  expect(session.state).toMatchObject({ suggestions: { busy: false }, titles: { busy: true } });
  await answer([{ text: 'A Fungi Story', score: 1 }]);
  expect(session.state.titles).toMatchObject({ busy: false, items: [{ text: 'A Fungi Story', covers: ['fungi'] }] });
});

it('asks for nothing when only the body has changed', async () => {
  const { requests, show, answer } = scene();
  await show(readingOf('First.'));
  await answer(phrases('soil'));
  await show(readingOf('First.'));
  expect(requests.map(({ method, signal }) => [method, signal.aborted])).toEqual([
    ['keyphrases', false],
    ['titles', false],
  ]);
});

it('cancels stale work, and ignores its answer when it comes late', async () => {
  const { requests, show, answer, shown } = scene();
  await show(readingOf('First.'));
  await show(readingOf('Second.'));
  expect(requests.map(({ signal }) => signal.aborted)).toEqual([true, false]);
  await answer(phrases('second'), 1);
  await answer(phrases('first'), 0);
  expect(shown()).toEqual(['second']);
});

it("never shows one manuscript's suggestions for another", async () => {
  const { session, show, answer, shown } = scene();
  await show(readingOf('First.'));
  await answer(phrases('first'));
  await show(readingOf('Second.', [], 'other.tex'));
  await answer([{ text: 'First title', score: 1 }], 1);
  expect([shown(), session.state.titles.items]).toEqual([[], []]);
});

it('dismisses and restores without a new request', async () => {
  const { session, requests, show, answer, shown } = scene();
  await show(readingOf('First.'));
  await answer(phrases('soil', 'rain'));
  await session.dismiss('soil');
  expect([shown(), session.state.dismissed]).toEqual([['rain'], ['soil']]);
  await session.restore(['soil']);
  expect(shown()).toEqual(['soil', 'rain']);
  expect(requests).toHaveLength(2);
});

it('asks for no titles where the abstract has a problem', async () => {
  const { session, requests, show, answer } = scene();
  await show(readingOf('TODO'));
  await answer({ ...phrases(), problem: 'Too short.' });
  expect(session.state.suggestions.messages).toEqual([{ severity: 'info', text: 'Too short.' }]);
  expect([requests.length, session.state.titles.busy]).toEqual([1, false]);
});

it('keeps the keyphrases when only the titles fail', async () => {
  const { session, show, answer, shown } = scene();
  await show(readingOf('First.'));
  await answer(phrases('soil'));
  await answer(new ModelError('titles.onnx is missing.'));
  expect(shown()).toEqual(['soil']);
  expect(session.state.titles.messages).toEqual([{ severity: 'failure', text: 'titles.onnx is missing.' }]);
});

it('shows why a manuscript cannot be read, and recovers', async () => {
  const { session, show, answer, shown } = scene();
  await show(new InputError('main.tex includes itself.'));
  expect(session.state.message).toEqual({ severity: 'warning', text: 'main.tex includes itself.' });
  await show(readingOf('First.'));
  await answer(phrases('soil'));
  expect([session.state.message, shown()]).toEqual([undefined, ['soil']]);
});
