import { useQuery } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { FolderGit2, Keyboard, Languages, Moon, Plus, Search, Sun } from 'lucide-react';
import { useParams, useRouter } from 'next/navigation';
import { type ReactNode, createContext, use, useEffect, useState } from 'react';
import { say } from '@/server/text/message';
import { pageOfNeed } from '../home/need-link';
import { useKey } from '../lib/keys';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { useMay } from '../team/rights';
import { Kbd } from '../ui/badge';
import { Dialog } from '../ui/dialog';
import { StatusIcon, runStatus } from '../ui/status';
import { MAIN_LINKS } from './links';
import { LANGUAGES, useSetPreference } from './preference-menus';
import { Shortcuts } from './shortcuts';

const text = defineText({
  title: say('Command palette', '命令面板'),
  search: say('Search', '搜索'),
  placeholder: say('Go to a story, a run or a project…', '前往故事、运行或项目…'),
  none: say('Nothing matches.', '没有匹配项。'),
  needs: say('Needs you', '待你处理'),
  stories: say('Stories', '故事'),
  runs: say('Runs', '运行'),
  projects: say('Projects', '项目'),
  commands: say('Commands', '命令'),
  newProject: say('New project', '新建项目'),
  light: say('Light theme', '浅色主题'),
  dark: say('Dark theme', '深色主题'),
  keys: say('Keyboard shortcuts', '键盘快捷键'),
});

interface Entry {
  icon: ReactNode;
  label: string;
  detail?: string;
  act(): void;
}

const MOST_IN_A_GROUP = 30;

function useEntries(showKeys: () => void): [heading: string, entries: Entry[]][] {
  const t = useText(text);
  const show = useMessage();
  const trpc = useTRPC();
  const router = useRouter();
  const set = useSetPreference();
  const { runId = '' } = useParams<{ runId?: string }>();
  const stories =
    useQuery(trpc.runs.get.queryOptions({ runId }, { enabled: runId !== '' })).data?.stories ?? [];
  const needs = useQuery(trpc.overview.needsYou.queryOptions()).data ?? [];
  const runs = useQuery(trpc.runs.list.queryOptions({ limit: 20 })).data ?? [];
  const projects = useQuery(trpc.projects.list.queryOptions()).data ?? [];
  const may = useMay();
  const go = (href: string) => (): void => router.push(href);
  return [
    [
      t('needs'),
      needs.flatMap((need) =>
        need.kind === 'request'
          ? [
              {
                icon: <StatusIcon status="gate" />,
                label: show(need.request.title),
                detail: need.story?.title ?? need.runTitle,
                act: go(pageOfNeed(need)),
              },
            ]
          : [],
      ),
    ],
    [
      t('stories'),
      stories.map(({ id, title, status, path }) => ({
        icon: <StatusIcon status={status} />,
        label: title,
        detail: id,
        act: go(routes.step(runId, path)),
      })),
    ],
    [
      t('runs'),
      runs.map(({ id, title, status, projectId }) => ({
        icon: <StatusIcon status={runStatus(status)} />,
        label: title,
        detail: projects.find((each) => each.id === projectId)?.name,
        act: go(routes.run(id)),
      })),
    ],
    [
      t('projects'),
      projects.map(({ id, name }) => ({
        icon: <FolderGit2 />,
        label: name,
        act: go(routes.project(id)),
      })),
    ],
    [
      t('commands'),
      [
        ...MAIN_LINKS.filter((link) => may(link.needs)).map(({ href, label, icon: Icon }) => ({
          icon: <Icon />,
          label: show(label),
          act: go(href),
        })),
        ...(may('owner')
          ? [{ icon: <Plus />, label: t('newProject'), act: go(routes.newProject) }]
          : []),
        { icon: <Sun />, label: t('light'), act: () => set('theme', 'light') },
        { icon: <Moon />, label: t('dark'), act: () => set('theme', 'dark') },
        ...LANGUAGES.map(({ value, label }) => ({
          icon: <Languages />,
          label,
          act: () => set('locale', value),
        })),
        { icon: <Keyboard />, label: t('keys'), act: showKeys },
      ],
    ],
  ];
}

function Commands({ close, showKeys }: { close(): void; showKeys(): void }) {
  const t = useText(text);
  const [search, setSearch] = useState('');
  const matches = ({ label, detail = '' }: Entry): boolean =>
    search
      .toLowerCase()
      .split(/\s+/)
      .every((word) => `${label} ${detail}`.toLowerCase().includes(word));
  const groups = useEntries(showKeys).map(([heading, entries]) => ({
    heading,
    entries: entries.filter(matches).slice(0, MOST_IN_A_GROUP),
  }));
  return (
    <Command shouldFilter={false} vimBindings={false} loop label={t('title')}>
      <Command.Input
        value={search}
        onValueChange={setSearch}
        placeholder={t('placeholder')}
        className="h-12 w-full border-b px-4 text-base outline-none placeholder:text-muted"
      />
      <Command.List label={t('title')} className="max-h-96 overflow-y-auto p-1.5 outline-none">
        <Command.Empty className="p-6 text-center text-muted">{t('none')}</Command.Empty>
        {groups.map(
          ({ heading, entries }) =>
            entries.length > 0 && (
              <Command.Group
                key={heading}
                heading={
                  <span className="block px-2.5 pt-2 pb-1 text-xs font-medium text-muted">
                    {heading}
                  </span>
                }
              >
                {entries.map(({ icon, label, detail, act }, index) => (
                  <Command.Item
                    key={index}
                    value={`${heading} ${index} ${label}`}
                    className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 text-muted aria-selected:bg-hover"
                    onSelect={() => {
                      close();
                      act();
                    }}
                  >
                    {icon}
                    <span className="truncate text-ink">{label}</span>
                    <span className="ml-auto max-w-40 shrink-0 truncate text-xs">{detail}</span>
                  </Command.Item>
                ))}
              </Command.Group>
            ),
        )}
      </Command.List>
    </Command>
  );
}

const OpenPalette = createContext((): void => undefined);

export function Palette({ children }: { children: ReactNode }) {
  const t = useText(text);
  const [shown, setShown] = useState<'palette' | 'keys'>();
  const close = (): void => setShown(undefined);
  useKey('?', () => setShown('keys'));
  useEffect(() => {
    function toggle(event: KeyboardEvent): void {
      if (event.key !== 'k' || !(event.metaKey || event.ctrlKey)) return;
      event.preventDefault();
      setShown((now) => (now === 'palette' ? undefined : 'palette'));
    }
    addEventListener('keydown', toggle);
    return () => removeEventListener('keydown', toggle);
  }, []);
  return (
    <OpenPalette value={() => setShown('palette')}>
      {children}
      <Dialog
        bare
        title={t('title')}
        open={shown === 'palette'}
        onOpenChange={close}
        className="max-w-xl gap-0 p-0"
      >
        <Commands close={close} showKeys={() => setShown('keys')} />
      </Dialog>
      <Dialog title={t('keys')} open={shown === 'keys'} onOpenChange={close}>
        <Shortcuts />
      </Dialog>
    </OpenPalette>
  );
}

export function PaletteButton() {
  const t = useText(text);
  return (
    <button
      type="button"
      onClick={use(OpenPalette)}
      aria-keyshortcuts="Control+K Meta+K"
      className="flex h-8 shrink-0 items-center gap-2.5 rounded-md px-2 font-medium text-muted hover:bg-hover hover:text-ink"
    >
      <Search />
      {t('search')}
      <Kbd aria-hidden className="ml-auto max-lg:hidden">
        ⌘K
      </Kbd>
    </button>
  );
}
