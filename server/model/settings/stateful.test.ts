import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { configSchema } from './settings';
import { namesStatefulService, proposeServices } from './stateful';

test.each([
  ['DATABASE_URL', 'postgres://me@localhost/dev', true],
  ['DIRECT_URL', 'postgresql+asyncpg://me@db.example/dev', true],
  ['DB_HOST', 'localhost', true],
  ['PGPASSWORD', 'made-up', true],
  ['JOBS', 'amqp://localhost', true],
  ['NEXT_PUBLIC_SUPABASE_URL', 'https://made-up.supabase.co', true],
  ['S3_BUCKET', 'uploads', true],
  ['ConnectionStrings__Main', 'Server=db;Database=dev', true],
  ['DSN', 'me:made-up@tcp(localhost:3306)/dev', true],
  ['DATABASE_URL', 'file:./dev.db', false],
  ['DATABASE_URL', 'sqlite:///dev.db', false],
  ['APP_URL', 'http://localhost:3000', false],
  ['FEEDBACK_EMAIL', 'me@example.com', false],
  ['JWT_SECRET', 'made-up-secret', false],
])('%s=%s leads to stored data: %s', (name, value, expected) => {
  expect(namesStatefulService(name, value)).toBe(expected);
});

test('the proposed services are valid settings, and repeat no value', () => {
  const { en } = proposeServices([
    ['DATABASE_URL', 'postgresql://me:made-up@localhost/dev'],
    ['CACHE', 'redis://localhost'],
  ]);
  const { services } = configSchema.parse(parse(en.slice(en.indexOf('services:'))));
  expect(services.postgres.env.DATABASE_URL).toBe(
    'postgresql://postgres@127.0.0.1:$SERVICE_PORT/postgres',
  );
  expect([Object.keys(services), en.includes('made-up')]).toEqual([['postgres', 'redis'], false]);
});
