import {
  type SyntaxNode,
  byLanguage,
  childrenOf,
  nodesOfType,
  readSyntax,
  stringIn,
} from './parse';

/** Without a `method`, it takes every one. */
export interface Route {
  method?: string;
  path: string;
}

const METHOD = /^(?:get|post|put|patch|delete)$/i;

const field = (node: SyntaxNode | null | undefined, name: string) =>
  node?.childForFieldName(name) ?? undefined;
const argumentsOf = (call: SyntaxNode | undefined) => childrenOf(field(call, 'arguments'));
const methodsIn = (text = ''): string[] => text.split(/\W+/).filter((word) => METHOD.test(word));

const routesOf = (path: string, methods: string[]): Route[] =>
  methods.length > 0
    ? methods.map((method) => ({ method: method.toUpperCase(), path }))
    : [{ path }];

/** A call such as `router.get('/notes')`, in parts. */
function partsOf(call: SyntaxNode) {
  const [receiver, name] = childrenOf(field(call, 'function'));
  const first = stringIn(argumentsOf(call)[0]);
  return { call, receiver: receiver?.text ?? '', name: name?.text ?? '', first };
}

const inJavaScript = (root: SyntaxNode): Route[] =>
  nodesOfType(root, 'call_expression')
    .map(partsOf)
    .filter(({ receiver }) => /\b(?:app|router|server|fastify)$/.test(receiver))
    .flatMap(({ name, first }) =>
      METHOD.test(name) && first?.startsWith('/') ? routesOf(first, [name]) : [],
    );

const keyword = (call: SyntaxNode | undefined, name: RegExp) =>
  field(
    argumentsOf(call).find((each) => name.test(field(each, 'name')?.text ?? '')),
    'value',
  );

/** Flask's and FastAPI's decorators, and Django's `path`. */
function inPython(root: SyntaxNode): Route[] {
  const prefixes = new Map(
    nodesOfType(root, 'assignment').map((node) => [
      field(node, 'left')?.text,
      stringIn(keyword(field(node, 'right'), /^(?:url_)?prefix$/)),
    ]),
  );
  return nodesOfType(root, 'call')
    .map(partsOf)
    .flatMap(({ call, receiver, name, first }) => {
      if (first === undefined) return [];
      if (field(call, 'function')?.text === 'path') {
        return call.text.includes('include(') ? [] : routesOf(`/${first}`, []);
      }
      if (call.parent?.type !== 'decorator' || !/^(?:\/|$)/.test(first)) return [];
      const path = (prefixes.get(receiver) ?? '') + first;
      if (METHOD.test(name)) return routesOf(path, [name]);
      const methods = methodsIn(keyword(call, /^methods$/)?.text ?? 'GET');
      return name.endsWith('route') ? routesOf(path, methods) : [];
    });
}

/** net/http, Gorilla, Gin, Echo, Chi and Fiber. */
function inGo(root: SyntaxNode): Route[] {
  const prefixes = new Map<string, string>();
  const routes: Route[] = [];
  for (const { call, receiver, name, first } of nodesOfType(root, 'call_expression').map(partsOf)) {
    if (first === undefined) continue;
    const [, method, written = ''] = /^(?:([A-Z]+) +)?([^]*)$/.exec(first) ?? [];
    const path = (prefixes.get(receiver) ?? '') + written;
    const around = call.parent?.parent;
    if (name === 'Group') prefixes.set(field(around, 'left')?.text ?? '', path);
    if (!path.startsWith('/') || argumentsOf(call).length < 2) continue;
    if (METHOD.test(name)) routes.push(...routesOf(path, [name]));
    if (name !== 'HandleFunc' && name !== 'Handle') continue;
    const isLimited = around?.type === 'call_expression' && partsOf(around).name === 'Methods';
    routes.push(
      ...routesOf(path, methodsIn(isLimited ? field(around, 'arguments')?.text : method)),
    );
  }
  return routes;
}

const nameOf = (annotation: SyntaxNode): string =>
  field(annotation, 'name')?.text.split('.').at(-1) ?? '';

const annotationsOf = (declaration: SyntaxNode | null | undefined): SyntaxNode[] =>
  childrenOf(childrenOf(declaration).find(({ type }) => type === 'modifiers'));

function pathsOf(annotations: SyntaxNode[]): string[] {
  const paths = annotations
    .filter((annotation) => /Mapping$|^Path$/.test(nameOf(annotation)))
    .flatMap(argumentsOf)
    .filter((each) => /^(?:value|path)$/.test(field(each, 'key')?.text ?? 'value'))
    .flatMap((each) => nodesOfType(each, 'string_literal'))
    .flatMap((literal) => stringIn(literal) ?? []);
  return paths.length > 0 ? paths : [''];
}

/** Spring's mappings, and JAX-RS. */
const inJava = (root: SyntaxNode): Route[] =>
  nodesOfType(root, 'method_declaration').flatMap((method) => {
    const annotations = annotationsOf(method);
    const ofClass = annotationsOf(method.parent?.parent);
    const general = annotations.find((annotation) => nameOf(annotation) === 'RequestMapping');
    const stated = argumentsOf(general).find((each) => field(each, 'key')?.text === 'method');
    const names = annotations.map((annotation) => nameOf(annotation).replace(/Mapping$/, ''));
    const methods = methodsIn([...names, stated?.text].join(' '));
    const isClient = ofClass.some((annotation) => nameOf(annotation).endsWith('Client'));
    if (isClient || (!general && methods.length === 0)) return [];
    return pathsOf(ofClass).flatMap((prefix) =>
      pathsOf(annotations).flatMap((path) => routesOf(`/${prefix}/${path}`, methods)),
    );
  });

const readRoutes = byLanguage({
  javascript: inJavaScript,
  python: inPython,
  go: inGo,
  java: inJava,
});

/** The HTTP routes that a file declares. Nothing if the file cannot be read. */
export const routesIn = (file: string, text: string): Promise<Route[] | undefined> =>
  readSyntax(file, text, readRoutes);
