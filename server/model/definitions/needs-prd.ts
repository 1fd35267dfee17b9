import type { Definitions } from './definitions';

export const needsPrd = ({ skills }: Pick<Definitions, 'skills'>): boolean =>
  Object.values(skills).some(({ requires }) => requires.includes('PRD.md'));
