import { openEngine } from '../api/engine';
import { providerFolderOf } from '../api/provider-folder';
import { ModelError } from '../core/errors';
import type { CommonOptions } from './options';
import { tell } from './output';

export type OpenEngine = ReturnType<typeof openEngine>;

export async function withEngine<T>(options: CommonOptions, use: (opened: OpenEngine) => Promise<T>): Promise<T> {
  const opened = openEngine({ ...options, log: options.verbose ? tell : undefined });
  try {
    return await use(opened);
  } catch (error) {
    if (!(error instanceof ModelError && options.device === 'cuda' && /cuda/i.test(error.message))) throw error;
    // The runtime says only that a library did not load, not which one is missing.
    const { cudaProblems } = await import('./cuda-problems');
    const [problem = ''] = await cudaProblems(providerFolderOf(options));
    throw new ModelError(`${error.message} ${problem}`);
  } finally {
    await opened.models.dispose();
  }
}
