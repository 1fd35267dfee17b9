import { expect, test } from 'vitest';
import { placeOf, placesOf } from './test-places';

test.each([
  ['tests/test_cart.py', 'tests/test_*.py'],
  ['cart_test.py', '*_test.py'],
  ['test/e2e/cart.spec.js', 'test/e2e/*.spec.js'],
  ['test/cart.js', 'test/*.js'],
  ['src/test/java/CartTest.java', 'src/test/java/*Test.java'],
])('%s is at %s', (file, place) => expect(placeOf(file)).toBe(place));

test('a place takes two files', () => {
  const files = ['test_a.py', 'test_a.py', 'tests/test_a.py', 'tests/test_b.py', 'tests/c_test.py'];
  expect(placesOf(files)).toEqual(['tests/test_*.py']);
});
