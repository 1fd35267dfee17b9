// The document reader's own process is a part of the build, which in-process tests do without.
import { vi } from 'vitest';

vi.mock('../../server/intake/read-apart', async () => {
  const { readDocuments } = await import('../../server/intake/read');
  return { readApart: ({ files, split }) => readDocuments(files, { split }) };
});
