import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { score, type LabelledPaper, type Prediction } from '../src/cli/corpus/scores';
import { hashOf } from '../src/runtime/tokens';
import { startBatch, type BatchProcess, type Timed } from './batch-process';
import { titleSteps } from './title-steps';

export interface Sample {
  papers: LabelledPaper[];
  /** Loads the models. It is not among `papers`, so that no cache helps a timed request. */
  warmUp: LabelledPaper;
}

export interface Completion {
  /** From the start of a process to its first answer. */
  starts: number[];
  first: number[];
  /** The same paper again, with the best suggestion added to its list. Empty where that was not asked for. */
  again: number[];
  megabytes: number;
  f1: number;
}

export type Start = () => BatchProcess;

export interface Tool {
  start: Start;
  ranksAgain?: boolean;
}

const STARTS = 5;
const PAPERS_A_TURN = 10;
/** Lets the threads of the tool before go to sleep. */
const PAUSE_MS = 300;

export const ours =
  (task: string, device = 'cpu'): Start =>
  () =>
    startBatch([process.execPath, 'dist/cli.js', 'batch', task, '--device', device, '--verbose']);

/** In the order of their hashes, since a file may be sorted by field or take the fields in turn. */
export function sampleOf([warmUp, ...rest]: LabelledPaper[], count: number): Sample {
  if (rest.length < count) throw new Error(`${count + 1} papers are needed, and the file has fewer. Lower --papers.`);
  return { warmUp, papers: rest.toSorted((a, b) => hashOf(a.title) - hashOf(b.title)).slice(0, count) };
}

export const completionF1 = (papers: LabelledPaper[], predictions: Prediction[]): number =>
  score('completion', papers, predictions)['F1@5'] as number;

/** The tools take turns, so that a machine whose speed drifts favours none. */
export async function completions(tools: readonly Tool[], { papers, warmUp }: Sample): Promise<Completion[]> {
  const starts = tools.map((): number[] => []);
  for (const paper of papers.slice(0, STARTS)) {
    for (const [at, { start }] of tools.entries()) starts[at].push(await coldStart(start, paper));
  }
  const runs = tools.map(({ start, ranksAgain }) => ({
    batch: start(),
    ranksAgain,
    first: [] as number[],
    again: [] as number[],
    predictions: [] as Prediction[],
  }));
  await Promise.all(runs.map(({ batch }) => batch.ask(warmUp)));
  for (let from = 0; from < papers.length; from += PAPERS_A_TURN) {
    for (const { batch, ranksAgain, first, again, predictions } of runs) {
      await sleep(PAUSE_MS);
      for (const paper of papers.slice(from, from + PAPERS_A_TURN)) {
        const answer = await batch.ask(paper);
        first.push(answer.ms);
        predictions.push(...answer.predictions);
        const added = answer.predictions[0].keyphrases.slice(0, 1).map(({ text }) => text);
        if (ranksAgain) again.push((await batch.ask({ ...paper, known: [...paper.known, ...added] })).ms);
      }
    }
  }
  return Promise.all(
    runs.map(async ({ batch, first, again, predictions }, at) => ({
      starts: starts[at],
      first,
      again,
      f1: completionF1(papers, predictions),
      megabytes: await batch.finish(),
    })),
  );
}

export async function coldStart(start: Start, paper: LabelledPaper): Promise<number> {
  const batch = start();
  const { ms } = await batch.ask(paper);
  await batch.finish();
  return ms;
}

export async function oneByOne(start: Start, { papers, warmUp }: Sample): Promise<{ ms: number[]; megabytes: number }> {
  const batch = start();
  await batch.ask(warmUp);
  const ms = [];
  for (const paper of papers) ms.push((await batch.ask(paper)).ms);
  return { ms, megabytes: await batch.finish() };
}

export async function allAtOnce(start: Start, { papers, warmUp }: Sample): Promise<Timed & { megabytes: number }> {
  const batch = start();
  await batch.ask(warmUp);
  const timed = await batch.ask(...papers);
  return { ...timed, megabytes: await batch.finish() };
}

export async function pytorchTitles(python: string, { papers, warmUp }: Sample): Promise<number[]> {
  const steps = await titleSteps([warmUp, ...papers].map(({ abstract }) => abstract));
  const input = steps.map((paper) => JSON.stringify(paper)).join('\n');
  const args = ['-m', 'training.time_titles', '--models', 'models'];
  return JSON.parse(execFileSync(python, args, { input, encoding: 'utf8', stdio: 'pipe' })).slice(1);
}
