// Run by `npm run bench`, which gives it a Python and pins it to two cores. docs/performance.md has the method.
import { readLabelledPapers } from '../src/cli/corpus/labelled-papers';
import { startBatch } from './batch-process';
import {
  allAtOnce,
  coldStarts,
  completion,
  oneByOne,
  ours,
  pytorchTitles,
  sampleOf,
  type Sample,
  type Start,
} from './measure';
import { median, printHeader, printRow, reportFailure, seconds, times } from './table';

const COLD_STARTS = 5;

const memory = (megabytes: number): string => `${megabytes.toFixed(0)} MB`;
const verdict = (met: boolean): string => (met ? 'met' : 'missed');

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

async function scalingRow(sample: Sample, tenfold: Sample): Promise<void> {
  const few = await allAtOnce(ours('completion'), sample);
  const many = await allAtOnce(ours('completion'), tenfold);
  const cost = ({ ms, megabytes }: typeof few): string => `${seconds(ms)}, ${memory(megabytes)}`;
  const [time, space] = [many.ms / few.ms, many.megabytes / few.megabytes];
  printRow(
    `\`batch\` on ${tenfold.papers.length} papers`,
    cost(many),
    `${sample.papers.length} papers: ${cost(few)}`,
    `${time.toFixed(1)} times the time, ${space.toFixed(2)} times the memory`,
    `10 and 1, within a tenth: ${verdict(time <= 11 && space <= 1.1)}`,
  );
}

async function main(python: string, file: string, count: number, parts: string[]): Promise<void> {
  const all = await readLabelledPapers(file, 'completion');
  const sample = sampleOf(all, count);
  const tenfold = parts.includes('batch') && sampleOf(all, 10 * count);
  printHeader(count, 'Measure', 'Keyphrases', 'Compared with', 'Result', 'Target');
  if (parts.includes('keyphrases')) await keyphraseRows(python, sample);
  if (parts.includes('titles')) await titleRows(python, sample);
  if (tenfold) await scalingRow(sample, tenfold);
}

const [python, file, count, ...parts] = process.argv.slice(2);
main(python, file, Number(count), parts).catch(reportFailure);
