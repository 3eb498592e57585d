export interface PackageListing {
  url: string;
  bytes: number;
  /** In base 64. */
  sha512: string;
}

interface ServiceIndex {
  resources?: { '@id': string; '@type': string }[];
}

interface RegistrationLeaf {
  catalogEntry?: string;
  packageContent?: string;
}

interface CatalogLeaf {
  packageHash?: string;
  packageHashAlgorithm?: string;
  packageSize?: number;
}

export async function get(url: string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}`);
  return response;
}

/** Follows the NuGet V3 API from the feed's index to the package's address and its published checksum. */
export async function findPackage(
  feed: string,
  name: string,
  version: string,
  signal?: AbortSignal,
): Promise<PackageListing> {
  const getJson = async <T>(url: string): Promise<T> => (await (await get(url, signal)).json()) as T;

  const { resources } = await getJson<ServiceIndex>(feed);
  const registrations = resources?.find((resource) => resource['@type'].startsWith('RegistrationsBaseUrl'))?.['@id'];
  if (!registrations) throw new Error('it is not a NuGet feed');
  const leaf = `${registrations.replace(/\/$/, '')}/${name.toLowerCase()}/${version}.json`;
  const { catalogEntry, packageContent } = await getJson<RegistrationLeaf>(leaf);
  const entry = catalogEntry ? await getJson<CatalogLeaf>(catalogEntry) : {};
  if (!packageContent || !entry.packageHash || !entry.packageSize || entry.packageHashAlgorithm !== 'SHA512') {
    throw new Error('it publishes no SHA-512 checksum for the package');
  }
  return { url: packageContent, bytes: entry.packageSize, sha512: entry.packageHash };
}
