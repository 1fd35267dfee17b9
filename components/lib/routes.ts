import { pageKey } from './page-key';

export const routes = {
  home: '/',
  newProject: '/projects/new',
  project: (id: string) => `/projects/${id}`,
  workflows: (id: string) => `/projects/${id}/workflows`,
  settings: (id: string) => `/projects/${id}/settings`,
  run: (id: string) => `/runs/${id}`,
  step: (runId: string, path: string, query?: Record<string, string>) =>
    `/runs/${runId}/steps/${path.split('/').map(encodeURIComponent).join('/')}${query ? `?${new URLSearchParams(query)}` : ''}`,
  /** An artifact by its id, or one of the run's documents by its name. */
  file: (runId: string, key: number | string) =>
    `/api/runs/${runId}/files/${encodeURIComponent(key)}?${new URLSearchParams(pageKey())}`,
};

export const stepPathOf = (pathname: string): string =>
  pathname.split('/').slice(4).map(decodeURIComponent).join('/');
