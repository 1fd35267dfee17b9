// What a project's rules can import from `$HARNESS_RULE_LIBRARY`.
export { kindOf } from '../runner/audit/file-kinds';
export { importsIn } from '../runner/syntax/imports';
export { routesIn } from '../runner/syntax/routes';
export { isSourceFile } from '../text/source-files';
