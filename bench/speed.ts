// Run by `npm run bench`, which gives it a Python and pins it to two cores. docs/performance.md has the method.
import { readLabelledPapers } from '../src/cli/corpus/labelled-papers';
import type { LabelledPaper } from '../src/cli/corpus/scores';
import { startBatch } from './batch-process';
import { allAtOnce, coldStart, completions, oneByOne, ours, pytorchTitles, sampleOf } from './measure';
import { median, printHeader, printRow, reportFailure, seconds, times } from './table';

type Part = (all: LabelledPaper[], count: number, python: string) => Promise<void>;

const PEERS = { keybert: 'KeyBERT', 'keybert-tuned': 'KeyBERT, tuned', yake: 'YAKE, tuned' };

const memory = (megabytes: number): string => `${megabytes.toFixed(0)} MB`;
const ratio = (value: number, base: number): string => `${(value / base).toPrecision(value < base ? 2 : 3)}×`;

const keyphrases: Part = async (all, count, python) => {
  const sample = sampleOf(all, count);
  const peer = (name: string, env?: NodeJS.ProcessEnv) => () => startBatch([python, 'bench/peers.py', name], env);
  const tools = [
    { start: ours('completion'), ranksAgain: true },
    ...Object.keys(PEERS).map((name) => ({ start: peer(name, { HF_HUB_OFFLINE: '1' }) })),
  ];
  // An untimed run verifies our models, and fetches KeyBERT's where it is missing.
  await coldStart(tools[0].start, sample.warmUp);
  await coldStart(tools[1].start, sample.warmUp).catch(() => coldStart(peer('keybert'), sample.warmUp));
  const [own, ...others] = await completions(tools, sample);

  printHeader(count, 'Tool', 'Completion F1@5', 'Models loaded', 'From process start', 'Peak memory');
  printRow('Keyphrases', own.f1.toFixed(1), times(own.first), seconds(median(own.starts)), memory(own.megabytes));
  printRow('Keyphrases, again after a keyword is added', '', times(own.again), '', '');
  for (const [at, name] of Object.values(PEERS).entries()) {
    const run = others[at];
    printRow(
      name,
      run.f1.toFixed(1),
      `${times(run.first)}, ${ratio(median(run.first), median(own.first))}`,
      `${seconds(median(run.starts))}, ${ratio(median(run.starts), median(own.starts))}`,
      `${memory(run.megabytes)}, ${ratio(run.megabytes, own.megabytes)}`,
    );
  }
};

const titles: Part = async (all, count, python) => {
  // PyTorch takes seconds for each.
  const sample = sampleOf(all, Math.ceil(count / 5));
  printHeader(sample.papers.length, 'Request', 'Models loaded', 'Peak memory');
  const own = await oneByOne(ours('title'), sample);
  printRow('Five titles', times(own.ms), memory(own.megabytes));
  const peer = await pytorchTitles(python, sample);
  printRow('The same search in PyTorch', `${times(peer)}, ${ratio(median(peer), median(own.ms))}`, '');
  const both = await oneByOne(() => startBatch([process.execPath, 'bench/both-batch.mjs']), sample);
  printRow('Keyphrases and titles, through the API', times(both.ms), memory(both.megabytes));
};

const batch: Part = async (all, count) => {
  const samples = [1, 10].map((factor) => sampleOf(all, factor * Math.ceil(count / 2)));
  printHeader(samples[1].papers.length, 'Papers sent at once', 'Time, models loaded', 'Peak memory');
  for (const sample of samples) {
    const { ms, megabytes } = await allAtOnce(ours('completion'), sample);
    printRow(String(sample.papers.length), seconds(ms), memory(megabytes));
  }
};

const PARTS: Record<string, Part> = { keyphrases, titles, batch };
const [part, file, count, python] = process.argv.slice(2);
readLabelledPapers(file, 'completion')
  .then((all) => PARTS[part](all, Number(count), python))
  .catch(reportFailure);
