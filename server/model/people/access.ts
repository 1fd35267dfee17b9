/** Each role can do all that the ones before it can. */
export const ROLES = ['viewer', 'member', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export const PASSWORD_LENGTH = { min: 10, max: 128 };

/** Someone who is signed in, with what this sign-in or token allows. */
export interface Person {
  id: string;
  name: string;
  email: string;
  isOwner: boolean;
  /** By project id. The owner needs none. */
  roles: Record<string, Role>;
  /** For a call that is made with an API token: all that the token allows. */
  scope?: Scope;
}

export interface Scope {
  role: Role;
  projectId: string | null;
}

type Rights = Pick<Person, 'isOwner' | 'roles'>;

export const lesserRole = (a: Role, b: Role): Role => (ROLES.indexOf(a) < ROLES.indexOf(b) ? a : b);

export function holdsRole({ isOwner, roles }: Rights, projectId: string, role: Role): boolean {
  const held = Object.hasOwn(roles, projectId) ? roles[projectId] : undefined;
  return isOwner || (held !== undefined && lesserRole(held, role) === role);
}

/** The projects in which a person holds a role. Nothing, for the owner, means all of them. */
export const projectsOf = (person: Rights, role: Role = 'viewer'): string[] | undefined =>
  person.isOwner
    ? undefined
    : Object.keys(person.roles).filter((id) => holdsRole(person, id, role));

/**
 * A browser sends a host's cookies to all of its ports, where an agent's preview may listen. So a
 * session also has a key, which arrives as a cookie of this name. The page moves it to its own
 * storage, and quotes it with every call.
 */
export const PAGE_KEY = 'harness-page-key';
