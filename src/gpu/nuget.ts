export interface PackageListing {
  url: string;
  bytes: number;
  /** In base 64. */
  sha512: string;
}

interface ServiceIndex {
  resources?: { '@id': string; '@type': string }[];
}

/** A range of a package's versions. The index holds its items only where they are few. */
interface RegistrationPage {
  '@id': string;
  items?: RegistrationLeaf[];
}

interface RegistrationLeaf {
  catalogEntry: { '@id': string; version: string };
  packageContent: string;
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

async function getJson<T>(url: string, signal?: AbortSignal): Promise<T> {
  return (await (await get(url, signal)).json()) as T;
}

/** Follows the NuGet V3 API from the feed's index to the package's address and its published checksum. */
export async function findPackage(
  feed: string,
  name: string,
  version: string,
  signal?: AbortSignal,
): Promise<PackageListing> {
  const { resources } = await getJson<ServiceIndex>(feed, signal);
  const registrations = resources?.find((resource) => resource['@type'].startsWith('RegistrationsBaseUrl'))?.['@id'];
  if (!registrations) throw new Error('it is not a NuGet feed');
  const leaf = await findVersion(
    `${registrations.replace(/\/$/, '')}/${name.toLowerCase()}/index.json`,
    version,
    signal,
  );
  if (!leaf) throw new Error(`it has no version ${version} of ${name}`);
  const entry = await getJson<CatalogLeaf>(leaf.catalogEntry['@id'], signal);
  if (!entry.packageHash || !entry.packageSize || entry.packageHashAlgorithm !== 'SHA512') {
    throw new Error('it publishes no SHA-512 checksum for the package');
  }
  return { url: leaf.packageContent, bytes: entry.packageSize, sha512: entry.packageHash };
}

/** The API fixes only the address of a package's index, so a version is looked up there, newest page first. */
async function findVersion(
  index: string,
  version: string,
  signal?: AbortSignal,
): Promise<RegistrationLeaf | undefined> {
  const { items: pages } = await getJson<{ items: RegistrationPage[] }>(index, signal);
  for (const page of pages.toReversed()) {
    const { items } = page.items ? page : await getJson<RegistrationPage>(page['@id'], signal);
    const leaf = items?.find(({ catalogEntry }) => catalogEntry.version === version);
    if (leaf) return leaf;
  }
  return undefined;
}
