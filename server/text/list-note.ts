const START = '<!-- The list as it was given, with all its fields: ';

/** In a PRD that was made from a list, this tells agents where the original is. */
export const listNote = (file: string): string => `${START}${file} -->`;

export const withoutListNote = (prd: string): string =>
  prd.replace(new RegExp(`^${START}.+ -->$`, 'm'), '');
