import { useState } from 'react';
import { say, verbatim } from '@/server/text/message';
import { defineText, useMessage, useText } from '../lib/text';
import { Field, Input, Select } from '../ui/field';
import { MODELS } from './agent-choices';
import { AgentsAtHand } from './agents-at-hand';
import { type SectionProps, SettingsForm } from './settings-form';
import { TrialButton } from './trial';

const text = defineText({
  title: say('Agents and models', '智能体与模型'),
  description: say(
    'Who does each role. A blank model leaves the choice to the agent. A fallback goes on while the agent’s quota is used up.',
    '各角色由谁担任。模型留空则由智能体自行决定。智能体额度用尽时，由备用智能体接手。',
  ),
  agent: say('Default agent', '默认智能体'),
  inherit: say('Default', '默认'),
  agentOf: say('Agent for {role}', '{role}的智能体'),
  modelOf: say('Model for {role}', '{role}的模型'),
  fallbackOf: say('Fallback for {role}', '{role}的备用智能体'),
  noFallback: say('No fallback', '无备用'),
  orElse: say('Else {name}', '备用：{name}'),
  test: say('Test the {role}', '测试{role}'),
  model: say('Model', '模型'),
});

export function AgentsSection({ project, setup }: SectionProps) {
  const t = useText(text);
  const show = useMessage();
  const [agent, setAgent] = useState(setup.settings.agent);
  const [roles, setRoles] = useState(setup.settings.roles);
  const change = (skill: string, changes: (typeof roles)[string]): void =>
    setRoles((before) => ({ ...before, [skill]: { ...before[skill], ...changes } }));
  const agentOf = (skill: string): string => roles[skill]?.agent ?? agent;
  /** A model's name means nothing to another program. */
  function choose(skill: string, name: string | undefined, model?: string): void {
    const isSameProgram = setup.products[name ?? agent] === setup.products[agentOf(skill)];
    change(skill, { agent: name, model: isSameProgram ? (roles[skill]?.model ?? model) : model });
  }
  const agents = setup.agents.map((name) => <option key={name}>{name}</option>);
  return (
    <SettingsForm
      project={project}
      title={t('title')}
      description={t('description')}
      changes={{ config: { agent, roles } }}
    >
      <AgentsAtHand
        projectId={project.id}
        coder={agentOf('coder')}
        validator={agentOf('validator')}
        onPair={(pair) => {
          for (const [skill, choice] of Object.entries(pair)) {
            choose(skill, choice.agent, choice.model);
          }
        }}
      />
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
            className="grid grid-cols-2 items-center gap-2 sm:grid-cols-[9rem_1fr_1fr_1fr_auto]"
          >
            <span className="font-medium max-sm:col-span-full">{role}</span>
            <Select
              aria-label={t('agentOf', { role })}
              value={roles[skill]?.agent ?? ''}
              onChange={({ target }) => choose(skill, target.value || undefined)}
            >
              <option value="">{t('inherit')}</option>
              {agents}
            </Select>
            <Input
              aria-label={t('modelOf', { role })}
              list={`models-${setup.products[agentOf(skill)] ?? 'claude'}`}
              placeholder={t('model')}
              value={roles[skill]?.model ?? ''}
              onChange={({ target }) => change(skill, { model: target.value.trim() || undefined })}
            />
            <Select
              aria-label={t('fallbackOf', { role })}
              value={roles[skill]?.fallback ?? ''}
              onChange={({ target }) => change(skill, { fallback: target.value || undefined })}
            >
              <option value="">{t('noFallback')}</option>
              {setup.agents.map((name) => (
                <option key={name} value={name}>
                  {t('orElse', { name })}
                </option>
              ))}
            </Select>
            <TrialButton
              projectId={project.id}
              label={t('test', { role })}
              trial={{
                kind: 'agent',
                agent: agentOf(skill),
                model: roles[skill]?.model,
              }}
            />
          </div>
        );
      })}
      {Object.entries(MODELS).map(([product, models]) => (
        <datalist key={product} id={`models-${product}`}>
          {models.map((model) => (
            <option key={model} value={model} />
          ))}
        </datalist>
      ))}
    </SettingsForm>
  );
}
