import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { findBrowser } from '../server/system/programs';

/**
 * A signed-in tab that Playwright does not watch. It would be sent a copy of all the tab's traffic,
 * which for a long log takes longer than the page does.
 */
export async function inBrowser({ api, url }, work) {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const devtools = await browser.newBrowserCDPSession();
    const { targetId } = await devtools.send('Target.createTarget', {
      url: 'about:blank',
      newWindow: true,
      width: 1360,
      height: 900,
    });
    const { sessionId } = await devtools.send('Target.attachToTarget', { targetId });
    const answers = [];
    devtools.on('Target.receivedMessageFromTarget', ({ message }) =>
      answers[JSON.parse(message).id]?.(JSON.parse(message)),
    );
    async function send(method, params) {
      const answer = new Promise((resolve) => answers.push(resolve));
      await devtools.send('Target.sendMessageToTarget', {
        sessionId,
        message: JSON.stringify({ id: answers.length - 1, method, params }),
      });
      const { result, error = result.exceptionDetails } = await answer;
      if (error) throw new Error(`${method}: ${JSON.stringify(error)}`);
      return result;
    }
    const evaluate = async (expression) =>
      (await send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true }))
        .result.value;

    /**
     * Loads a page afresh. Gives the time from navigation to the frame after the one in which
     * `isReady` held.
     */
    async function open(address, isReady) {
      await send('Page.navigate', { url: 'about:blank' });
      // Clearing the last page away is no part of loading this one.
      await sleep(500);
      await send('Page.navigate', { url: new URL(address, url).href });
      return evaluate(`(async () => {
        while (!(${isReady})) if ((await new Promise(requestAnimationFrame)) > 60000) throw new Error('The page is not ready');
        await new Promise(requestAnimationFrame);
        return performance.now();
      })()`);
    }
    await open(await api.system.signInLink.mutate({ next: '/' }), LOADED);
    return await work({ open, evaluate });
  } finally {
    await browser.close();
  }
}

export const LOADED = `document.querySelector('main h1') && !document.querySelector('[aria-busy=true]')`;
