// Run by `npm run bench`, which gives it a Python and pins it to two cores. docs/performance.md has the method.
import { availableParallelism, cpus } from 'node:os';
import { readLabelledPapers } from '../src/cli/corpus/labelled-papers';
import type { LabelledPaper } from '../src/cli/corpus/scores';
import { messageOf } from '../src/core/errors';
import { startBatch } from './batch-process';
import { allAtOnce, coldStarts, completion, oneByOne, ours, pytorchTitles, type Sample, type Start } from './measure';

const COLD_STARTS = 5;

/** By nearest rank. */
const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
const median = (values: number[]): number => percentile(values, 0.5);
const times = (ms: number[]): string => `${median(ms).toFixed(0)} ms (${percentile(ms, 0.95).toFixed(0)})`;
const memory = (megabytes: number): string => `${megabytes.toFixed(0)} MB`;
const verdict = (met: boolean): string => (met ? 'met' : 'missed');
const printRow = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

/** Evenly spaced, since a file may be sorted by field. */
function sampleOf([warmUp, ...rest]: LabelledPaper[], count: number): Sample {
  return { warmUp, papers: Array.from({ length: count }, (_, i) => rest[Math.floor((i * rest.length) / count)]) };
}

function printSpeedUp(name: string, own: number[], peer: number[], peerName: string, target: number): void {
  const ratio = median(peer) / median(own);
  const result = `${ratio.toFixed(1)} times as fast`;
  printRow(name, times(own), `${peerName}: ${times(peer)}`, result, `${target} times: ${verdict(ratio >= target)}`);
}

async function keyphraseRows(python: string, sample: Sample): Promise<void> {
  const keybertCommand = [python, 'bench/keybert_batch.py'];
  const keybert: Start = () => startBatch(keybertCommand, { HF_HUB_OFFLINE: '1' });
  // This fetches KeyBERT's model, so that no timed run waits for the network.
  await coldStarts(() => startBatch(keybertCommand), [sample.warmUp]);

  const own = await completion(ours('completion'), sample, true);
  const peer = await completion(keybert, sample, false);
  printSpeedUp('Keyphrases, models loaded', own.first, peer.first, 'KeyBERT', 3);

  const few = sample.papers.slice(0, COLD_STARTS);
  const [ownStarts, peerStarts] = [await coldStarts(ours('completion'), few), await coldStarts(keybert, few)];
  printSpeedUp('From process start to the first keyphrases', ownStarts, peerStarts, 'KeyBERT', 5);

  const share = own.megabytes / peer.megabytes;
  const memories = [memory(own.megabytes), `KeyBERT: ${memory(peer.megabytes)}`];
  printRow('Peak memory, keyphrases only', ...memories, `${share.toFixed(2)} of it`, `half: ${verdict(share <= 0.5)}`);

  const part = median(own.again) / median(own.first);
  const agains = [times(own.again), `a first request: ${times(own.first)}`];
  const ofFirst = `${part.toFixed(2)} of it`;
  printRow('Ranking again after a keyword is added', ...agains, ofFirst, `a third: ${verdict(part <= 1 / 3)}`);
  printRow('Completion F1@5', own.f1.toFixed(1), `KeyBERT: ${peer.f1.toFixed(1)}`, '', '');
}

async function titleRows(python: string, sample: Sample): Promise<void> {
  const { megabytes } = await oneByOne(() => startBatch([process.execPath, 'bench/both-batch.mjs']), sample);
  printRow('Peak memory, with titles', memory(megabytes), '', '', `under 700 MB: ${verdict(megabytes < 700)}`);
  const { ms } = await oneByOne(ours('title'), sample);
  printSpeedUp('Five titles', ms, pytorchTitles(python, sample), 'PyTorch', 2);
}

async function scalingRow(all: LabelledPaper[], count: number): Promise<void> {
  const few = await allAtOnce(ours('completion'), sampleOf(all, count));
  const many = await allAtOnce(ours('completion'), sampleOf(all, 10 * count));
  const cost = ({ ms, megabytes }: typeof few): string => `${(ms / 1000).toFixed(1)} s, ${memory(megabytes)}`;
  const [time, space] = [many.ms / few.ms, many.megabytes / few.megabytes];
  printRow(
    `\`batch\` on ${10 * count} papers`,
    cost(many),
    `${count} papers: ${cost(few)}`,
    `${time.toFixed(1)} times the time, ${space.toFixed(2)} times the memory`,
    `10 and 1, within a tenth: ${verdict(time <= 11 && space <= 1.1)}`,
  );
}

async function main(python: string, file: string, count: number, parts: string[]): Promise<void> {
  const all = await readLabelledPapers(file, 'completion');
  const needed = parts.includes('batch') ? 10 * count : count;
  if (all.length <= needed) {
    throw new Error(`${file} has ${all.length} papers, and more than ${needed} are needed. Lower --papers.`);
  }
  const hardware = `${availableParallelism()} cores of ${cpus()[0].model}, Node.js ${process.versions.node}`;
  console.log(`${count} abstracts on ${hardware}. Times are the median (and the 95th percentile).\n`);
  printRow('Measure', 'Keyphrases', 'Compared with', 'Result', 'Target');
  printRow(...Array(5).fill('---'));
  if (parts.includes('keyphrases')) await keyphraseRows(python, sampleOf(all, count));
  if (parts.includes('titles')) await titleRows(python, sampleOf(all, count));
  if (parts.includes('batch')) await scalingRow(all, count);
}

const [python, file, count, ...parts] = process.argv.slice(2);
main(python, file, Number(count), parts).catch((error) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
