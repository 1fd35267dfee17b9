import { pageKey } from './page-key';

const encodePath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

export const routes = {
  home: '/',
  newProject: '/projects/new',
  project: (id: string) => `/projects/${id}`,
  workflows: (id: string) => `/projects/${id}/workflows`,
  people: (id: string) => `/projects/${id}/people`,
  settings: (id: string) => `/projects/${id}/settings`,
  run: (id: string) => `/runs/${id}`,
  step: (runId: string, path: string, query?: Record<string, string>) =>
    `/runs/${runId}/steps/${encodePath(path)}${query ? `?${new URLSearchParams(query)}` : ''}`,
  /** The page of whatever waits for a person at a step: its gate, its question or its block. */
  decide: (runId: string, path: string) => `/runs/${runId}/decide/${encodePath(path)}`,
  /** An artifact by its id, or one of the run's documents by its name. */
  file: (runId: string, key: number | string) =>
    `/api/runs/${runId}/files/${encodeURIComponent(key)}?${new URLSearchParams(pageKey())}`,
};

export const stepPathOf = (pathname: string): string =>
  pathname.split('/').slice(4).map(decodeURIComponent).join('/');
