import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../e2e/support/world';
import { inBrowser } from './browser';
import { median, milliseconds, quantile, report } from './figures';
import { independent } from './graphs';
import { inWorld } from './real-runs';
import { UNGATED } from './simulated';

const residentMegabytes = (pid) =>
  Number(/VmRSS:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

/** Runs in the page: notes how old each stamp is in the frame that first shows it. */
const NOTE_DELAYS = `
  window.delays = [];
  let newest = 0;
  new MutationObserver(() => {
    const stamps = new Set([...document.querySelector('[role=log]').textContent.matchAll(/(\\d{13}) x/g)].map(([, at]) => Number(at)).filter((at) => at > newest));
    newest = Math.max(newest, ...stamps);
    requestAnimationFrame(() => stamps.forEach((at) => delays.push(Date.now() - at)));
  }).observe(document.querySelector('[role=log]'), { childList: true, subtree: true });`;

/**
 * Fifty agents print 200 stamped lines a second each. Twenty listeners follow one log each, and so
 * does a real browser.
 */
export async function flood(seconds = 20) {
  console.log(
    `\n50 agents at 200 lines a second for ${seconds} s, with a browser and 20 listeners on the dashboard's streams`,
  );
  let recordStarts;
  const begun = new Promise((resolve) => (recordStarts = resolve));
  let printing = 50;
  async function designer({ print, gone }) {
    const start = (await begun) + 100 * Math.random();
    for (let beat = 0; beat < seconds * 10; beat++) {
      await sleep(start + 100 * beat - Date.now());
      print(`${Date.now()} ${'x'.repeat(60)}\n`.repeat(20));
    }
    printing--;
    await gone;
  }
  await inWorld(
    {
      stories: independent(50),
      roles: { designer },
      config: { ...UNGATED, slots: 50, attempt_minutes: Math.ceil(seconds / 60) + 10 },
    },
    async (world) => {
      const server = await world.serve();
      const { api, child, startRun } = server;
      const { runId } = await startRun();
      await until(() => world.calls().length === 50);
      const delays = [];
      const take = ({ data }) =>
        delays.push(
          ...data.items.flatMap(({ text }) =>
            [...text.matchAll(/^(\d{13}) /gm)].map(([, at]) => Date.now() - at),
          ),
        );
      const { attempts } = await api.runs.step.query({ runId, path: 'stories' });
      const listeners = attempts
        .slice(0, 20)
        .map(({ id }) => api.runs.log.subscribe({ runId, attemptId: id }, { onData: take }));
      const calls = [];
      const memory = [];
      const drawn = await inBrowser(server, async ({ open, evaluate }) => {
        await open(
          `/runs/${runId}/steps/${attempts[20].path}?tab=log`,
          `document.querySelector('[role=log]')`,
        );
        await evaluate(NOTE_DELAYS);
        recordStarts(Date.now());
        for (; printing > 0; await sleep(100)) {
          calls.push(await milliseconds(() => api.runs.get.query({ runId })));
          memory.push(residentMegabytes(child.pid));
        }
        await sleep(3000);
        return evaluate('delays');
      });
      for (const listener of listeners) listener.unsubscribe();
      report("An agent's line to the browser's screen, 95th percentile", quantile(drawn, 0.95), {
        unit: ' ms',
        atMost: 200,
      });
      report('Bursts of lines that the screen showed', (100 * drawn.length) / (seconds * 10), {
        unit: '%',
        atLeast: 95,
      });
      report("An agent's line to its listener, 95th percentile", quantile(delays, 0.95), {
        unit: ' ms',
        atMost: 200,
      });
      report('Lines lost', 20 * seconds * 200 - delays.length, { atMost: 0 });
      report("The run's API call meanwhile, 95th percentile", quantile(calls, 0.95), {
        unit: ' ms',
        atMost: 100,
      });
      const sixths = [0, 1, 2, 3, 4, 5].map((sixth) =>
        Math.round(
          median(memory.slice((sixth * memory.length) / 6, ((sixth + 1) * memory.length) / 6)),
        ),
      );
      report("The server's memory at its highest", quantile(memory, 1), {
        unit: ' MB',
        atMost: 500,
        baseline: `in each sixth of the time: ${sixths.join(', ')}`,
      });
    },
  );
}
