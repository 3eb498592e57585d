// Times CUDA against the CPU, and fails where their suggestions part ways. docs/performance.md has the method.
import { readLabelledPapers } from '../src/cli/corpus/labelled-papers';
import type { Prediction } from '../src/cli/corpus/scores';
import { allAtOnce, oneByOne, ours, sampleOf, type Sample } from './measure';
import { printHeader, printRow, reportFailure, seconds, times } from './table';

/** The devices round differently, so a near tie may fall either way. */
const LEAST_AGREEMENT = 0.9;
const SHOWN = 10;

const shown = ({ keyphrases, titles }: Prediction): string[] =>
  [...keyphrases.slice(0, SHOWN), ...titles].map(({ text }) => text);

/** The share of the CPU's suggestions that the GPU also gives. */
function agreement(cpu: Prediction[], gpu: Prediction[]): number {
  const matches = cpu.flatMap((prediction, paper) => shown(prediction).map((text) => shown(gpu[paper]).includes(text)));
  return matches.filter(Boolean).length / matches.length;
}

async function compare(task: string, sample: Sample): Promise<void> {
  const [onCpu, onGpu] = [ours(task, 'cpu'), ours(task, 'cuda')];
  const gpu = await allAtOnce(onGpu, sample);
  // After a failure in mid-run, the CPU would be compared with itself.
  if (gpu.log.includes('run on the CPU')) throw new Error(gpu.log);
  const cpu = await allAtOnce(onCpu, sample);
  const [cpuSingly, gpuSingly] = [await oneByOne(onCpu, sample), await oneByOne(onGpu, sample)];
  const share = agreement(cpu.predictions, gpu.predictions);
  const percent = `${(100 * share).toFixed(1)}%`;
  printRow(task, times(cpuSingly.ms), times(gpuSingly.ms), seconds(cpu.ms), seconds(gpu.ms), percent);
  if (share < LEAST_AGREEMENT) reportFailure(`For ${task}, CUDA gives only ${percent} of the CPU's suggestions.`);
}

async function main(file: string, count: number): Promise<void> {
  const sample = sampleOf(await readLabelledPapers(file, 'completion'), count);
  printHeader(count, 'Task', 'One paper, CPU', 'One paper, CUDA', 'All, CPU', 'All, CUDA', 'Same suggestions');
  for (const task of ['completion', 'title']) await compare(task, sample);
}

const [file, count] = process.argv.slice(2);
main(file, Number(count)).catch(reportFailure);
