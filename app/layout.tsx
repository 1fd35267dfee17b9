import { GeistMono } from 'geist/font/mono';
import { GeistSans } from 'geist/font/sans';
import { cookies, headers } from 'next/headers';
import type { ReactNode } from 'react';
import { readPreferences } from '@/components/shell/preferences';
import { Providers } from '@/components/shell/providers';
import './globals.css';

export const metadata = { icons: '/icon.svg' };

export default async function RootLayout({ children }: { children: ReactNode }) {
  const preferences = readPreferences(await cookies(), (await headers()).get('accept-language'));
  return (
    <html
      lang={preferences.locale === 'zh' ? 'zh-CN' : 'en'}
      data-theme={preferences.theme}
      className={`${GeistSans.variable} ${GeistMono.variable}`}
    >
      <body>
        <Providers preferences={preferences}>{children}</Providers>
      </body>
    </html>
  );
}
