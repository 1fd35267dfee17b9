import { styleText } from 'node:util';
import { createLogUpdate } from 'log-update';
import type { RunView } from '../system/api-client';
import { formatDollars } from '../text/money';
import type { AgentAtWork, LogListener } from './agent-logs';
import { MARKS, oneLine, storyLine } from './story-lines';
import { words } from './terminal';
import { linesOf } from './transcript';

/** `verbose` may change while the run is shown. */
export interface View {
  verbose?: boolean;
}

export interface Progress extends LogListener {
  show: (run: RunView) => void;
  /** A line that stays. */
  say: (text: string) => void;
  end: (run: RunView) => void;
}

const BAR_WIDTH = 24;
const LINES_OF_AN_AGENT = 4;

const labelled = ({ path }: AgentAtWork, lines: string[]): string =>
  lines.map((line) => `${oneLine(path)} │ ${line}`).join('\n');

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

/** The last lines of each agent that is at work, as far as a third of the screen holds them. */
function panes(heard: Map<AgentAtWork, string[]>): string[] {
  const { rows, columns } = process.stderr;
  const room = Math.floor(rows / 3);
  const each = Math.max(1, Math.min(LINES_OF_AN_AGENT, Math.floor(room / heard.size)));
  return [...heard]
    .flatMap(([agent, lines]) => lines.slice(-each).map((line) => labelled(agent, [line])))
    .slice(0, room)
    .map((line) => styleText('dim', line.slice(0, columns - 1), { stream: process.stderr }));
}

function frame(run: RunView, said: string[]): string {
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
    usage.costUsd !== null && formatDollars(usage.costUsd),
    run.atWork.length > 0 && `● ${oneLine(run.atWork.join(', '))}`,
  ];

  const room = Math.max(3, rows - 6 - said.length);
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
  return [stepsLine(run), ...lines, ...said, figures.filter(Boolean).join('  ')].join('\n');
}

/** An agent's log scrolls in a few lines, and folds into its last one when the agent ends. */
function liveDisplay(view: View): Progress {
  const heard = new Map<AgentAtWork, string[]>();
  const draw = createLogUpdate(process.stderr);
  let latest: RunView | undefined;
  const show = (run = latest): void => void ((latest = run) && draw(frame(latest, panes(heard))));
  const clock = setInterval(show, 200).unref();
  function say(text: string): void {
    draw.clear();
    console.error(text);
    show();
  }
  return {
    show,
    say,
    hear(agent, entry) {
      const lines = linesOf(entry, !view.verbose);
      if (lines.length === 0) return;
      if (view.verbose) say(labelled(agent, lines));
      else heard.set(agent, [...(heard.get(agent) ?? []), ...lines].slice(-LINES_OF_AN_AGENT));
    },
    part(agent) {
      const last = heard.get(agent)?.findLast((line) => !line.trimStart().startsWith('…'));
      heard.delete(agent);
      if (last) say(labelled(agent, [last]).slice(0, process.stderr.columns - 1));
    },
    end(run) {
      clearInterval(clock);
      show(run);
      draw.done();
    },
  };
}

/** For a pipe or a build log: a line for each change. */
function lineDisplay(view: View): Progress {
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
  return {
    show,
    end: show,
    say: (text) => console.error(text),
    hear(agent, entry) {
      const lines = linesOf(entry, !view.verbose);
      if (lines.length > 0) console.error(labelled(agent, lines));
    },
    part: () => undefined,
  };
}

export const createProgress = (view: View): Progress =>
  process.stderr.isTTY ? liveDisplay(view) : lineDisplay(view);
