import { say } from '@/server/text/message';
import { defineText } from '../lib/text';

export const storyText = defineText({
  title: say('Title', '标题'),
  description: say('Description', '描述'),
  criteria: say('Acceptance criteria', '验收标准'),
  priority: say('Priority', '优先级'),
  dependsOn: say('Depends on', '依赖'),
  after: say('after {ids}', '依赖 {ids}'),
  page: say('Can be seen in a browser', '可在浏览器中查看'),
  small: say('Small: needs no design', '小改动：无需设计'),
  bug: say('Mends a bug', '修复缺陷'),
  preserves: say('Preserves behaviour', '保持行为不变'),
  done: say('Already done', '此前已完成'),
  landed: say('Landed', '已合入'),
  follows: say('Follow-up to {id}', '{id} 的后续'),
  cancel: say('Cancel', '取消'),
  save: say('Save', '保存'),
});
