// Scores what `batch` would print for the test files. All methods answer a paper in turn, so it is encoded once.
import { join } from 'node:path';
import { readLabelledPapers } from '../../src/cli/corpus/labelled-papers';
import { score } from '../../src/cli/corpus/scores';
import { type Answer, answerer, paperFor } from '../../src/cli/corpus/tasks';
import type { Task } from '../../src/cli/options';
import type { ModelName } from '../../src/core/suggestion';
import { createEngine } from '../../src/suggest/engine';
import { openModels } from '../../src/suggest/models';
import { measureBody } from './body';
import { calibration } from './calibration';
import { addResults, FIELDS, ROOT, SETS } from './store';

type Run = readonly [ModelName, Task];

const KEYPHRASE_RUNS: Run[] = [
  ['best', 'completion'],
  ['best', 'generation'],
  ['dkpc', 'completion'],
  ['sgg', 'generation'],
];
const MORE_RUNS_ON_CURRENT: Run[] = [
  ['sgg', 'completion'],
  ['tfidf', 'completion'],
  ['textrank', 'completion'],
];
/** Titles cost ten times as much as keyphrases. The file takes the fields in turn, so its start is balanced. */
const TITLE_PAPERS = 150;

const models = openModels({ folder: join(ROOT, 'models'), device: 'auto', log: console.error });
const opened = { models, engine: createEngine(models) };

async function measure(file: string, set: string, runs: readonly Run[]): Promise<void> {
  const papers = await readLabelledPapers(file, 'completion');
  const answers = runs.map((): Answer[] => []);
  for (const [done, paper] of papers.entries()) {
    for (const [index, [model, task]] of runs.entries()) {
      answers[index].push(await answerer(opened, task, model).answer(paperFor(task, paper)));
    }
    if ((done + 1) % 100 === 0) console.error(`${set}: ${done + 1} of ${papers.length} papers`);
  }
  runs.forEach(([model, task], index) => {
    addResults({ scores: { [`${set} ${model} ${task}`]: score(task, papers, answers[index]) } });
    if (set !== 'current' || model !== 'best') return;
    if (task === 'completion') addResults({ calibration: calibration(papers, answers[index]) });
    for (const field of FIELDS) {
      const ofField = <T>(items: readonly T[]): T[] => items.filter((_, row) => papers[row].field === field);
      addResults({ scores: { [`${field} ${model} ${task}`]: score(task, ofField(papers), ofField(answers[index])) } });
    }
  });
}

async function measureTitles(file: string): Promise<void> {
  const papers = (await readLabelledPapers(file, 'title')).slice(0, TITLE_PAPERS);
  const answers: Answer[] = [];
  for (const paper of papers) answers.push(await answerer(opened, 'title', 'best').answer(paperFor('title', paper)));
  for (const task of ['title', 'title-set'] as const) {
    addResults({ scores: { [`current best ${task}`]: score(task, papers, answers) } });
  }
}

async function main(part: string, data: string, sets: readonly string[]): Promise<void> {
  const file = (set: string): string => join(data, `test-${set}.jsonl.xz`);
  if (part === 'body') return measureBody(opened.engine, join(data, 'body-test.jsonl.xz'));
  if (part === 'titles') return measureTitles(file('current'));
  for (const set of sets) {
    await measure(file(set), set, [...KEYPHRASE_RUNS, ...(set === 'current' ? MORE_RUNS_ON_CURRENT : [])]);
  }
}

const [part, data, ...sets] = process.argv.slice(2);
main(part, data, sets.length ? sets : SETS).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
