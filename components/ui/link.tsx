import NextLink from 'next/link';
import type { ComponentProps } from 'react';

/**
 * Every page is made on request and reads its own data, so fetching it ahead only slows the one
 * that is loading.
 */
export const Link = (props: ComponentProps<typeof NextLink>) => (
  <NextLink prefetch={false} {...props} />
);
