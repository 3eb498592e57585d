import { homedir } from 'node:os';
import { join } from 'node:path';
import { checkProviderFolder, downloadedProvider } from '../gpu/provider';
import type { SuggesterOptions } from './types';

/** Where `gpu enable` keeps its download. */
export function storageFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'keyphrases');
}

/** The folder that was named, or else the downloaded one. */
export function providerFolderOf({ providerFolder }: SuggesterOptions): string | undefined {
  if (!providerFolder) return downloadedProvider(storageFolder());
  checkProviderFolder(providerFolder);
  return providerFolder;
}
