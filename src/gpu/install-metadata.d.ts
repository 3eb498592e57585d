/** The table from which the runtime's own installer downloads. It holds data only and loads no native code. */
declare module 'onnxruntime-node/script/install-metadata.js' {
  const metadata: {
    requirements: Record<string, string[]>;
    manifests: Record<string, Record<string, { package: string; path: string }>>;
    packages: Record<string, { name: string; versions: { feed: string; version: string }[] }>;
    feeds: Record<string, { index: string }>;
  };
  export default metadata;
}
