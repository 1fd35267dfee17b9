import { type Message, say, verbatim } from './message';

/** What the owner is called until they give a name of their own. */
export const UNNAMED_OWNER = say('Owner', '所有者');

export const personName = (name: string): Message =>
  name === UNNAMED_OWNER.en ? UNNAMED_OWNER : verbatim(name);
