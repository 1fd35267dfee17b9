import { story, until } from '../e2e/support/world';
import { inBrowser } from './browser';
import { median, quantile, report } from './figures';
import { generated } from './graphs';
import { inWorld } from './real-runs';
import { UNGATED } from './simulated';

const numbered = (count, word) =>
  Array.from({ length: count }, (_, index) => `// ${word} ${index}\n`).join('');

/** The gaps between frames while an element scrolls 60 px a frame from its middle. */
const SCROLL = `async (selector) => {
  const box = document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  box.scrollTop = box.scrollHeight / 2;
  await new Promise((resolve) => setTimeout(resolve, 300));
  const gaps = [];
  for (let last = await frame(); gaps.length < 120; ) {
    box.scrollTop += 60;
    const now = await frame();
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}`;

/**
 * The time from navigation until `text` has been drawn: the median of three, with the scripts in
 * the browser's cache.
 */
const timePage = (what, server, { path, text, click, scrolls }) =>
  inBrowser(server, async ({ open, evaluate }) => {
    const heading = `[...document.querySelectorAll('[data-file] button[aria-expanded=false]')].find((each) => each.textContent.startsWith(${JSON.stringify(click)}))`;
    const isReady = `${click ? `${heading}?.click(), ` : ''}document.querySelector('main')?.textContent.includes(${JSON.stringify(text)})`;
    const times = [];
    while (times.length < 4) times.push(await open(path, isReady));
    report(what, median(times.slice(1)), {
      unit: ' ms',
      atMost: 1000,
      baseline: `first visit ${Math.round(times[0])} ms`,
    });
    if (!scrolls) return;
    const gaps = await evaluate(`(${SCROLL})(${JSON.stringify(scrolls)})`);
    report('  95% of its frames while scrolling, within', quantile(gaps, 0.95), {
      unit: ' ms',
      atMost: 34,
      baseline: `median ${median(gaps).toFixed(1)} ms`,
    });
  });

export async function pages() {
  console.log('\nPages');
  await inWorld(
    {
      stories: generated(2000, 'page', 40),
      config: UNGATED,
      roles: { designer: ({ gone }) => gone },
    },
    async (world) => {
      const server = await world.serve();
      const { runId } = await server.startRun();
      await until(() => world.calls().length > 0);
      await timePage('The run page with 2,000 stories', server, {
        path: `/runs/${runId}`,
        text: 'Module S',
        scrolls: 'ul[aria-label=Design]',
      });
    },
  );

  const designer = ({ print, gone }) => {
    print(numbered(1_000_000, 'line'));
    return gone;
  };
  await inWorld({ stories: [story('A')], config: UNGATED, roles: { designer } }, async (world) => {
    const server = await world.serve();
    const { runId } = await server.startRun();
    await until(() => world.calls().length > 0);
    const [{ id }] = (await server.api.runs.step.query({ runId, path: 'stories/A' })).attempts;
    const path = `/runs/${runId}/steps/stories/A?attempt=${id}&tab=log`;
    await timePage('A log of a million lines, all loaded and at its last line', server, {
      path,
      text: '// line 999999',
      scrolls: '[role=log]',
    });
    await timePage('A log of a million lines, to its first lines on screen', server, {
      path,
      text: '// line ',
    });
  });

  const coder = (call) => {
    const result = call.honest();
    call.write(
      'src/A.js',
      call.read('src/A.js') +
        Array.from(
          { length: 20_000 },
          (_, index) => `exports.value${index} = (name) => name + "${index}"; // added ${index}\n`,
        ).join(''),
    );
    return result;
  };
  await inWorld({ stories: [story('A')], roles: { coder } }, async (world) => {
    const server = await world.serve();
    const { run } = await world.run();
    await timePage('A diff of 20,000 lines, with the click that opens it', server, {
      path: `/runs/${run}/steps/stories/A?tab=changes`,
      text: '// added 1',
      click: 'src/A.js',
      scrolls: 'html',
    });
  });
}
