import { checkGpu } from '../gpu/check';

const NO_PROVIDER = "The runtime's CUDA provider is missing. Run `keyphrases gpu enable`, or give --provider-folder.";

/** One line for each part that CUDA still needs, in the order in which to install them. */
export async function cudaProblems(providerFolder: string | undefined): Promise<string[]> {
  const { supported, problems } = await checkGpu(providerFolder);
  return supported && !providerFolder ? [...problems, NO_PROVIDER] : problems;
}
