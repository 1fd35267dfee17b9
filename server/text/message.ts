/** Words for a person, in both languages, so that a stored message can be shown in either. */
export type Message = { en: string; zh: string };
export type Locale = keyof Message;

export const say = (en: string, zh: string): Message => ({ en, zh });

/** Text that is not ours to translate: an agent's, a tool's or a person's. */
export const verbatim = (text: string): Message => say(text, text);

export const joinMessages = (messages: Message[], separator = '\n'): Message =>
  say(messages.map(({ en }) => en).join(separator), messages.map(({ zh }) => zh).join(separator));

export const errorText = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** The language that these texts are written in. */
export const localeOf = (texts: string[]): Locale =>
  texts.some((text) => /\p{Script=Han}/u.test(text)) ? 'zh' : 'en';
