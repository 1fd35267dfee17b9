import { Languages, SunMoon } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { use } from 'react';
import { say } from '@/server/text/message';
import { defineText, useLanguage, useText } from '../lib/text';
import { IconButton } from '../ui/button';
import { Menu, MenuChoice } from '../ui/menu';
import { type Preferences, storePreference } from './preferences';
import { ThemeContext } from './providers';

const text = defineText({
  language: say('Language', '语言'),
  theme: say('Theme', '主题'),
  system: say('Same as the system', '跟随系统'),
  light: say('Light', '浅色'),
  dark: say('Dark', '深色'),
});

export const LANGUAGES: { value: Preferences['locale']; label: string }[] = [
  { value: 'en', label: 'English' },
  { value: 'zh', label: '中文' },
];

export function useSetPreference(): typeof storePreference {
  const router = useRouter();
  return (key, value) => {
    storePreference(key, value);
    router.refresh();
  };
}

export function PreferenceMenus() {
  const t = useText(text);
  const locale = useLanguage();
  const theme = use(ThemeContext);
  const set = useSetPreference();
  const themes = (['system', 'light', 'dark'] as const).map((value) => ({
    value,
    label: t(value),
  }));
  return (
    <div className="flex gap-0.5">
      <Menu
        trigger={
          <IconButton label={t('language')}>
            <Languages />
          </IconButton>
        }
      >
        <MenuChoice options={LANGUAGES} value={locale} onChange={(value) => set('locale', value)} />
      </Menu>
      <Menu
        trigger={
          <IconButton label={t('theme')}>
            <SunMoon />
          </IconButton>
        }
      >
        <MenuChoice options={themes} value={theme} onChange={(value) => set('theme', value)} />
      </Menu>
    </div>
  );
}
