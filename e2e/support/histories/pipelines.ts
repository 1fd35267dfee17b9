/**
 * What a history must know of each built-in pipeline: the step and output that list its items, the
 * step that repeats for them, the one that writes, and the skills that must see every landed edit.
 */
export const PIPELINES = {
  prd: {
    planner: 'plan',
    list: 'stories',
    items: 'stories',
    writer: 'code',
    judges: ['checks', 'validator'],
    inputOf: (stories) => ({ stories }),
  },
  refactor: {
    planner: 'plan',
    list: 'tasks',
    items: 'implement',
    writer: 'code',
    judges: ['confine', 'checks', 'audit'],
    inputOf: () => ({ module: 'billing' }),
  },
  features: {
    planner: 'list',
    list: 'features',
    items: 'features',
    writer: 'build',
    judges: ['checks', 'feature-verifier'],
    inputOf: () => ({}),
  },
  task: {
    planner: 'conduct',
    list: 'subtasks',
    items: 'subtasks',
    writer: 'edit',
    judges: ['audit', 'change-reviewer'],
    inputOf: () => ({ request: 'Do it.' }),
  },
};
