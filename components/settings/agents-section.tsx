import { useState } from 'react';
import { say, verbatim } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import { Field, Input, Select } from '../ui/field';
import { type SectionProps, SettingsForm } from './settings-form';
import { TrialButton } from './trial';

const text = defineText({
  title: say('Agents and models', '智能体与模型'),
  description: say(
    'Who does each role. A blank model leaves the choice to the agent.',
    '各角色由谁担任。模型留空则由智能体自行决定。',
  ),
  agent: say('Default agent', '默认智能体'),
  inherit: say('Default', '默认'),
  agentOf: say('Agent for {role}', '{role}的智能体'),
  modelOf: say('Model for {role}', '{role}的模型'),
  test: say('Test the {role}', '测试{role}'),
  model: say('Model', '模型'),
});

export function AgentsSection({ project, setup }: SectionProps) {
  const t = useText(text);
  const show = useMessage();
  const [agent, setAgent] = useState(setup.settings.agent);
  const [roles, setRoles] = useState(setup.settings.roles);
  const set = (skill: string, key: 'agent' | 'model', value: string): void =>
    setRoles({ ...roles, [skill]: { ...roles[skill], [key]: value.trim() || undefined } });
  const agents = setup.agents.map((name) => <option key={name}>{name}</option>);
  return (
    <SettingsForm
      project={project}
      title={t('title')}
      description={t('description')}
      changes={{ config: { agent, roles } }}
    >
      <Field label={t('agent')} className="max-w-xs">
        <Select value={agent} onChange={({ target }) => setAgent(target.value)}>
          {agents}
        </Select>
      </Field>
      {Object.keys({ ...setup.roles, ...roles }).map((skill) => {
        const role = show(setup.roles[skill] ?? verbatim(skill));
        return (
          <div
            key={skill}
            className="grid grid-cols-[1fr_1fr_auto] items-center gap-2 sm:grid-cols-[9rem_1fr_1fr_auto]"
          >
            <span className="font-medium max-sm:col-span-full">{role}</span>
            <Select
              aria-label={t('agentOf', { role })}
              value={roles[skill]?.agent ?? ''}
              onChange={({ target }) => set(skill, 'agent', target.value)}
            >
              <option value="">{t('inherit')}</option>
              {agents}
            </Select>
            <Input
              aria-label={t('modelOf', { role })}
              list="models"
              placeholder={t('model')}
              value={roles[skill]?.model ?? ''}
              onChange={({ target }) => set(skill, 'model', target.value)}
            />
            <TrialButton
              projectId={project.id}
              label={t('test', { role })}
              trial={{
                kind: 'agent',
                agent: roles[skill]?.agent ?? agent,
                model: roles[skill]?.model,
              }}
            />
          </div>
        );
      })}
      <datalist id="models">
        {['opus', 'sonnet', 'haiku'].map((model) => (
          <option key={model} value={model} />
        ))}
      </datalist>
    </SettingsForm>
  );
}
