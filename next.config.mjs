/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // `npm test` runs tsc over the pages and the server together.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
  // Loading every page at the start would stall the first requests.
  experimental: { preloadEntriesOnStart: false },
  turbopack: { root: import.meta.dirname },
};
