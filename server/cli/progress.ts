import { styleText } from 'node:util';
import { createLogUpdate } from 'log-update';
import type { RunView } from '../system/api-client';
import { MARKS, oneLine, storyLine } from './story-lines';
import { words } from './terminal';

export interface Progress {
  show: (run: RunView) => void;
  /** A line that stays. */
  say: (text: string) => void;
  end: (run: RunView) => void;
}

const BAR_WIDTH = 24;

const STEP_MARKS: Record<string, string> = {
  passed: '✓',
  skipped: '-',
  running: '●',
  blocked: '✗',
  gate: '?',
  question: '?',
};

/** A workflow that has stages has too many steps for a line. */
export function stepsLine({ steps, track }: RunView): string {
  const shown =
    track.length > 0 ? track.map(({ title, status }) => ({ id: words(title), status })) : steps;
  return shown.map(({ id, status }) => `${oneLine(id)} ${STEP_MARKS[status] ?? '·'}`).join('  ');
}

function frame(run: RunView): string {
  const { stories, usage } = run;
  const { rows, columns } = process.stderr;
  const passed = stories.reduce((sum, story) => sum + story.stepsPassed / story.stepsInAll, 0);
  const filled = Math.round((BAR_WIDTH * passed) / Math.max(1, stories.length));
  const seconds = Math.round(((run.endedAt ?? Date.now()) - run.createdAt) / 1000);
  const done = stories.filter(({ status }) => status === 'done').length;
  const figures = [
    stories.length > 0 &&
      `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${done}/${stories.length}`,
    `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`,
    usage.costUsd !== null && `$${usage.costUsd.toFixed(2)}`,
    run.atWork.length > 0 && `● ${oneLine(run.atWork.join(', '))}`,
  ];

  const room = Math.max(3, rows - 6);
  const order = Object.keys(MARKS);
  const shown =
    stories.length > room
      ? stories.toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status)).slice(0, room)
      : stories;
  const lines = shown.map((story) =>
    styleText(MARKS[story.status][1], storyLine(story).slice(0, columns - 1), {
      stream: process.stderr,
    }),
  );
  return [stepsLine(run), ...lines, figures.filter(Boolean).join('  ')].join('\n');
}

function liveDisplay(): Progress {
  const draw = createLogUpdate(process.stderr);
  let latest: RunView | undefined;
  const show = (run = latest): void => void ((latest = run) && draw(frame(latest)));
  const clock = setInterval(show, 1000).unref();
  return {
    show,
    say(text) {
      draw.clear();
      console.error(text);
      show();
    },
    end(run) {
      clearInterval(clock);
      show(run);
      draw.done();
    },
  };
}

/** For a pipe or a build log: a line for each change. */
function lineDisplay(): Progress {
  const printed = new Map<string, string>();
  function show(run: RunView): void {
    const stories = run.stories
      .filter(({ status }) => status !== 'waiting')
      .map((story) => [story.path, storyLine(story)] as const);
    for (const [key, line] of [['', stepsLine(run)] as const, ...stories]) {
      if (printed.get(key) !== line) console.error(line);
      printed.set(key, line);
    }
  }
  return { show, end: show, say: (text) => console.error(text) };
}

export const createProgress = (): Progress =>
  process.stderr.isTTY ? liveDisplay() : lineDisplay();
