import Ajv from 'ajv';

const ajv = new Ajv({ strict: false, validateFormats: false, allErrors: true });
const looseAjv = new Ajv({ strict: false, validateFormats: false, coerceTypes: 'array' });

/** Holds exchanges to an OpenAPI 3.0 description. */
export class Description {
  constructor(private readonly document) {}

  private resolve(node) {
    if (!node?.$ref) return node;
    const keys = node.$ref.split('/').slice(1);
    return this.resolve(keys.reduce((at, key) => at[key], this.document));
  }

  /**
   * The JSON Schema for as much of a description's schema as `value` uses. It allows no field that
   * is not described. With `isPart`, required fields may be left out, as a stand-in does.
   */
  private schemaFor(node, value, isPart) {
    const schema = this.resolve(node) ?? {};
    if (value === null && schema.nullable) return {};
    const choices = schema.oneOf ?? schema.anyOf;
    if (choices && !schema.properties) {
      return { anyOf: choices.map((choice) => this.schemaFor(choice, value, isPart)) };
    }
    const parts = [schema, ...(schema.allOf ?? []).map((part) => this.resolve(part))];
    const { type, enum: values, items } = Object.assign({}, ...parts);
    const described = Object.assign({}, ...parts.map((part) => part.properties));
    if (type === 'array' && Array.isArray(value)) {
      return value.length === 0
        ? {}
        : { items: value.map((each) => this.schemaFor(items, each, isPart)) };
    }
    if (Object.keys(described).length === 0 || typeof value !== 'object' || value === null) {
      return { type, enum: values };
    }
    const properties = Object.keys(value)
      .filter((key) => key in described)
      .map((key) => [key, this.schemaFor(described[key], value[key], isPart)]);
    return {
      type: 'object',
      properties: Object.fromEntries(properties),
      required: isPart ? [] : parts.flatMap((part) => part.required ?? []),
      additionalProperties: false,
    };
  }

  private faultsOfValue(what, node, value, { isPart = false, by = ajv } = {}) {
    if (by.validate(this.schemaFor(node, value, isPart), value)) return [];
    return by.errors.map(
      ({ instancePath, message, params }) =>
        `${what}${instancePath} ${message} ${JSON.stringify(params)}`,
    );
  }

  /** Of the templates that match, the one with the fewest parameters. */
  private operationFor(method, path) {
    const matching = Object.entries(this.document.paths).filter(
      ([template, operations]) =>
        operations[method.toLowerCase()] &&
        new RegExp(`^${template.replace(/\{[^}]+\}/g, '[^/]+')}$`).test(path),
    );
    const [[, operations] = []] = matching.sort(
      ([a], [b]) => a.split('{').length - b.split('{').length,
    );
    return operations?.[method.toLowerCase()];
  }

  private faultsOfRequest({ parameters = [], requestBody }, { url, headers, raw }) {
    const declared = parameters
      .map((each) => this.resolve(each))
      .filter((each) => each.in === 'query');
    const inQuery = [...url.searchParams].flatMap(([name, value]) => {
      const parameter = declared.find((each) => each.name === name);
      if (!parameter) return `the parameter ${name} is not described`;
      return this.faultsOfValue(name, parameter.schema, value, { by: looseAjv });
    });
    if (!raw) return inQuery;
    const [type] = headers['content-type'].split(';');
    const { schema } = this.resolve(requestBody)?.content[type] ?? {};
    if (!schema) return [...inQuery, `no body of the type ${type} is described`];
    const fields = [...raw.matchAll(/form-data; name="(\w+)"/g)].map(([, name]) => [name, '']);
    const body = type === 'application/json' ? JSON.parse(raw) : Object.fromEntries(fields);
    return [...inQuery, ...this.faultsOfValue('request', schema, body)];
  }

  private faultsOfAnswer({ responses }, { status, body }) {
    // Descriptions leave out the refusals that any call may get.
    if (status >= 400) return [];
    const response = this.resolve(responses[status]);
    if (!response) return [`the status ${status} is not described`];
    const schema = this.resolve(response.content?.['application/json']?.schema);
    if (!schema || typeof body !== 'object') return [];
    // GitLab describes a list by its item.
    const values = schema.type === 'array' ? [body] : [body].flat();
    return values.flatMap((value) => this.faultsOfValue('answer', schema, value, { isPart: true }));
  }

  /** What is not as described, in a request for `path` and in its answer. */
  faultsOf(path, exchange) {
    const operation = this.operationFor(exchange.method, path);
    const faults = operation
      ? [...this.faultsOfRequest(operation, exchange), ...this.faultsOfAnswer(operation, exchange)]
      : ['there is no such operation'];
    return faults.map((fault) => `${exchange.method} ${path}: ${fault}`);
  }
}
