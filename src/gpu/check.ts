import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { CUDA_PROVIDER } from './provider';

export interface GpuCheck {
  /** Whether CUDA can work on this platform at all. */
  supported: boolean;
  /** One line for each missing part, with its remedy. */
  problems: string[];
}

const TOOLKIT = 'Install the CUDA Toolkit (https://developer.nvidia.com/cuda-downloads)';

/** The provider is built for either CUDA 12 or 13, and only the provider itself can tell which. */
const PARTS = [
  { name: 'The NVIDIA driver', files: ['libcuda.so.1'], remedy: 'Install it (https://www.nvidia.com/drivers)' },
  { name: 'The CUDA runtime', files: ['libcudart.so.12', 'libcudart.so.13'], remedy: TOOLKIT },
  { name: 'cuBLAS', files: ['libcublas.so.12', 'libcublas.so.13'], remedy: TOOLKIT },
  { name: 'cuDNN', files: ['libcudnn.so.9'], remedy: 'Install cuDNN 9 (https://developer.nvidia.com/cudnn)' },
];

const missingLine = (what: string, remedy: string): string =>
  `${what} is missing. ${remedy}, or add its folder to LD_LIBRARY_PATH.`;

/**
 * @param installed the names of the libraries that the system's loader can find
 * @param unresolved the libraries that the provider needs and the loader cannot find
 */
export function missingParts(installed: ReadonlySet<string>, unresolved: readonly string[]): string[] {
  const parts = PARTS.flatMap(({ name, files, remedy }) => {
    const needed = files.filter((file) => unresolved.includes(file));
    if (!needed.length && files.some((file) => installed.has(file))) return [];
    return [missingLine(`${name} (${(needed.length ? needed : files).join(' or ')})`, remedy)];
  });
  const others = unresolved.filter((file) => !PARTS.some((part) => part.files.includes(file)));
  return [...parts, ...others.map((file) => missingLine(`${file}, which the provider needs,`, TOOLKIT))];
}

/** Looks for what CUDA needs besides the provider. It loads none of it and uses no network. */
export async function checkGpu(providerFolder?: string): Promise<GpuCheck> {
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    const problem = 'CUDA works on Linux x64 only. Choose the device dml (DirectML) on Windows, or coreml on macOS.';
    return { supported: false, problems: [problem] };
  }
  const unresolved = providerFolder ? await unresolvedLibraries(join(providerFolder, CUDA_PROVIDER)) : [];
  return { supported: true, problems: missingParts(await installedLibraries(), unresolved) };
}

async function installedLibraries(): Promise<Set<string>> {
  const cached = (await outputOf('/sbin/ldconfig', '-p')).match(/(?<=^\s+)\S+(?= \(.*x86-64)/gm) ?? [];
  const folders = (process.env.LD_LIBRARY_PATH ?? '').split(delimiter).filter(Boolean);
  const listed = await Promise.all(folders.map((folder) => readdir(folder).catch(() => [])));
  return new Set([...cached, ...listed.flat()]);
}

async function unresolvedLibraries(library: string): Promise<string[]> {
  return (await outputOf('ldd', library)).match(/\S+(?= => not found)/g) ?? [];
}

/** Empty where the system lacks the program. */
function outputOf(program: string, argument: string): Promise<string> {
  const env = { ...process.env, LC_ALL: 'C' };
  return new Promise((resolve) => execFile(program, [argument], { env }, (_error, output) => resolve(output)));
}
