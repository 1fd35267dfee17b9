import type { z } from 'zod';
import { type Message, joinMessages, say, verbatim } from '../text/message';
import { describeIssue } from '../text/schema-issues';

/** What people call the fields that they fill in, by the key that each has in a call. */
const FIELDS = new Map<PropertyKey, Message>([
  ['name', say('Name', '名称')],
  ['title', say('Title', '标题')],
  ['description', say('Description', '描述')],
  ['criteria', say('Criteria', '验收标准')],
  ['text', say('Text', '内容')],
  ['request', say('Request', '请求')],
  ['value', say('Value', '值')],
  ['email', say('Email', '邮箱')],
  ['password', say('Password', '密码')],
  ['url', say('Address', '地址')],
  ['baseBranch', say('Base branch', '基础分支')],
  ['reference', say('Reference folder', '参考实现文件夹')],
  ['instructions', verbatim('AGENTS.md')],
  ['documents', say('Documents', '文档')],
  ['setup', say('Setup', '安装命令')],
  ['checks', say('Checks', '检查')],
  ['preview', say('Preview', '预览命令')],
  ['slots', say('Agents at once', '同时运行的智能体')],
  ['max_rounds', say('Rounds for a story', '每个故事的轮次上限')],
  ['lookahead', say('Lookahead', '前瞻深度')],
  ['run_usd', say('Dollars for the run', '整个运行的美元预算')],
  ['run_tokens', say('Tokens for the run', '整个运行的 Token 预算')],
  ['story_usd', say('Dollars for a story', '每个故事的美元预算')],
  ['story_tokens', say('Tokens for a story', '每个故事的 Token 预算')],
  ['step_usd', say('Dollars for a step', '每个步骤的美元预算')],
  ['step_tokens', say('Tokens for a step', '每个步骤的 Token 预算')],
  ['attempt_minutes', say('Minutes for an attempt', '单次尝试的分钟数')],
  ['silence_minutes', say('Minutes of silence', '无输出的分钟数')],
  ['log_days', say('Days that logs are kept', '日志保留天数')],
  ['reviewers', say('Reviewers', '审阅人')],
  ['approvals', say('Approvals', '所需批准数')],
  ['permissions', say('Permissions', '权限')],
  ['rules', say('Rules', '规则')],
  ['notify', say('Notifications', '通知')],
  ['commit_subject', say('Subject of a commit', '提交标题')],
  ['branch_name', say('Name of a branch', '分支名称')],
]);

function tooSmall({ origin, minimum, inclusive }: z.core.$ZodIssueTooSmall): Message {
  if (origin === 'string' || origin === 'array') {
    if (minimum === 1) return say('It cannot be empty.', '不能为空。');
    return origin === 'string'
      ? say(`Use at least ${minimum} characters.`, `至少需要 ${minimum} 个字符。`)
      : say(`Give at least ${minimum}.`, `至少需要 ${minimum} 项。`);
  }
  return inclusive
    ? say(`It must be at least ${minimum}.`, `不能小于 ${minimum}。`)
    : say(`It must be more than ${minimum}.`, `必须大于 ${minimum}。`);
}

function tooBig({ origin, maximum }: z.core.$ZodIssueTooBig): Message {
  if (origin === 'string') {
    return say(`Use at most ${maximum} characters.`, `最多 ${maximum} 个字符。`);
  }
  return origin === 'array'
    ? say(`Give at most ${maximum}.`, `最多 ${maximum} 项。`)
    : say(`It must be at most ${maximum}.`, `不能大于 ${maximum}。`);
}

function faultOf(issue: z.core.$ZodIssue): Message {
  // A check that has words of its own keeps them.
  const isZods = /^(Too (small|big)|Invalid)\b/.test(issue.message);
  if (isZods && issue.code === 'too_small') return tooSmall(issue);
  if (isZods && issue.code === 'too_big') return tooBig(issue);
  if (isZods && issue.code === 'invalid_format' && issue.format === 'email') {
    return say('That is not an email address.', '这不是有效的邮箱地址。');
  }
  if (issue.code === 'invalid_key' && issue.issues[0]) return faultOf(issue.issues[0]);
  return describeIssue(issue, '');
}

function describeField(issue: z.core.$ZodIssue): Message {
  const field = FIELDS.get(issue.path.findLast((key) => FIELDS.has(key)) ?? '');
  // No form has this field, so the caller is a script, whose author needs the path.
  if (!field) return describeIssue(issue);
  const { en, zh } = faultOf(issue);
  return say(`${field.en}: ${en}`, `${field.zh}：${zh}`);
}

/** What is wrong with a call's input, in the words of the form that it came from. */
export const describeFormIssues = (issues: z.core.$ZodIssue[]): Message =>
  joinMessages(issues.slice(0, 10).map(describeField));
