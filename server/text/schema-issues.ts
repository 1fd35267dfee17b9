import { z } from 'zod';
import zhCN from 'zod/v4/locales/zh-CN.js';
import { type Message, joinMessages, say } from './message';

const chinese = zhCN().localeError;
const TYPES: Record<string, string> = {
  string: '文本',
  number: '数字',
  int: '整数',
  boolean: ' true 或 false',
  array: '列表',
  object: '对象',
  record: '对象',
};

/** An issue carries only one text, so the other is found by it. */
const translations = new Map<string, string>();

/** A check's own words, in both languages. */
export function worded(en: string, zh: string): string {
  translations.set(en, zh);
  return en;
}

function inChinese(issue: z.core.$ZodIssue): string {
  const own = translations.get(issue.message);
  if (own !== undefined || issue.code === 'custom') return own ?? issue.message;
  // Zod has dropped the value by now, so its own words would say that none was given.
  if (issue.code === 'invalid_type') return `应为${TYPES[issue.expected] ?? ` ${issue.expected}`}`;
  return String(chinese(issue as z.core.$ZodRawIssue));
}

/** One of Zod's issues, after the place that it is about. */
export function describeIssue(
  issue: z.core.$ZodIssue,
  place = z.core.toDotPath(issue.path),
): Message {
  return place
    ? say(`${place}: ${issue.message}`, `${place}：${inChinese(issue)}`)
    : say(issue.message, inChinese(issue));
}

export const describeIssues = (issues: z.core.$ZodIssue[]): Message =>
  joinMessages(issues.slice(0, 10).map((issue) => describeIssue(issue)));
