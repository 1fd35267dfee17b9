// A run with as much text as a real one: long titles, a long design, and changes to existing files.
import { designText, story } from './scripted-agent';

const TITLES = {
  'US-1': 'Let a customer save several delivery addresses and choose one of them at checkout',
  'US-2': 'Work out tax by the delivery address, including regions with reduced rates',
  'US-3': '顾客可以在结账页面使用优惠券，并立即看到折扣后的总价与每件商品的分摊金额',
  'US-4': 'Send a receipt by email, with a PDF invoice attached for business customers',
};

export const SHOP_STORIES = Object.entries(TITLES).map(([id, title], index) =>
  story(id, index === 1 ? ['US-1'] : [], {
    title,
    description: `As a returning customer I want this, so that checkout takes **under a minute**. It must work for guests too, and must not change the totals of orders that were already placed.`,
    criteria: [
      'The total on the checkout page changes within one request, with no reload.',
      'An order placed before the change shows the same amounts afterwards.',
      'Input that is not valid gives a message beside its field, and nothing is saved.',
    ],
    files: ['src/checkout/**', 'docs/**'],
  }),
);

const rule = (index) =>
  `exports.rule${index} = function rule${index}(order) {\n  return order.items.reduce((total, item) => total + item.price * ${index}, 0);\n};\n`;

export const PRICING = 'src/checkout/pricing/rules.js';

export const SHOP_FILES = {
  [PRICING]: Array.from({ length: 40 }, (_, index) => rule(index + 1)).join('\n'),
  'docs/legacy.md': '# The old checkout\n\nIt has one address.\n',
};

const PARAGRAPH =
  'Amounts are kept in minor units, and are rounded once for each line of an order, so that the sum of the lines is always the total that the customer saw. `priceOf(order)` stays pure, and the handler only loads and saves.';

export const SHOP_ROLES = {
  'design-reviewer'(call) {
    const result = call.honest();
    const design = designText(call.id).replaceAll(
      `Of ${call.id}.`,
      `${PARAGRAPH}\n\n- ${PARAGRAPH}`,
    );
    call.output('design-v2.md', design);
    return result;
  },
  coder(call) {
    const result = call.honest();
    const index = Number(call.id.at(-1)) * 9;
    const changed = rule(index).replace('item.price', '(item.price - item.discount)');
    call.write(PRICING, call.read(PRICING).replace(rule(index), changed));
    for (const part of ['form', 'handler', 'store']) {
      call.write(`src/checkout/${call.id}/${part}.js`, [1, 2, 3, 4].map(rule).join('\n'));
    }
    return { ...result, files_touched: undefined };
  },
};
