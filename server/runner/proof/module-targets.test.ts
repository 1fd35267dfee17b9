import { expect, test } from 'vitest';
import { filesOfModule } from './module-targets';

const FILES = ['src/billing.js', 'shop/tax/rate.py', 'shop/tax/README.md', 'test/billing.test.js'];

test.each([
  ['shop/tax', ['shop/tax/rate.py']],
  ['shop.tax', ['shop/tax/rate.py']],
  ['Billing', ['src/billing.js']],
  ['the old invoices', ['src/billing.js']],
])('the module "%s" is %j', (module, files) => {
  expect(filesOfModule(FILES, module, ['src'])).toEqual(files);
});
