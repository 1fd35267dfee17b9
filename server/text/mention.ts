interface Colleague {
  name: string;
  email: string;
}

/**
 * Those whom a text names after an `@`: by their name, or by their address up to its own `@`. The
 * longest match wins.
 */
export function mentionedIn<T extends Colleague>(text: string, people: T[]): T[] {
  const handles = people.flatMap((person) =>
    [person.name, person.email.split('@')[0] ?? ''].map((handle) => ({
      person,
      handle: handle.toLowerCase(),
    })),
  );
  const lower = text.toLowerCase();
  const found = [...lower.matchAll(/(?<!\w)@/g)].flatMap(({ index }) => {
    const matches = handles.filter(
      ({ handle }) =>
        lower.startsWith(handle, index + 1) && !/\w/.test(lower[index + 1 + handle.length] ?? ''),
    );
    const longest = Math.max(...matches.map(({ handle }) => handle.length));
    return matches.filter(({ handle }) => handle.length === longest).map(({ person }) => person);
  });
  return [...new Set(found)];
}
