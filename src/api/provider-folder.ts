import { homedir } from 'node:os';
import { join } from 'node:path';
import { checkProviderFolder, downloadedProvider } from '../gpu/provider';
import type { SuggesterOptions } from './types';

/** Where `gpu enable` keeps its download. */
export function storageFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'keyphrases');
}

/** The folder that was named, or else the downloaded one. A device that is never CUDA needs none. */
export function providerFolderOf({ device = 'auto', providerFolder }: SuggesterOptions): string | undefined {
  if (device !== 'auto' && device !== 'cuda') return undefined;
  if (!providerFolder) return downloadedProvider(storageFolder());
  checkProviderFolder(providerFolder);
  return providerFolder;
}
