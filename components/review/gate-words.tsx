import { type ReactNode, createContext, use, useState } from 'react';

/** What has been typed at a gate. Whichever button sends it back takes all of it along. */
interface GateWords {
  feedback: string;
  setFeedback(feedback: string): void;
  /** By the question that each answers. */
  answers: Map<string, string>;
  setAnswers(answers: Map<string, string>): void;
  all: string;
}

const Context = createContext<GateWords | undefined>(undefined);

export function useGateWords(): GateWords {
  const words = use(Context);
  if (!words) throw new Error('Gate words are read outside a gate');
  return words;
}

export function GateWordsProvider({ children }: { children: ReactNode }) {
  const [feedback, setFeedback] = useState('');
  const [answers, setAnswers] = useState(new Map<string, string>());
  const answered = [...answers].flatMap(([question, answer]) =>
    answer.trim() ? [`> ${question}\n\n${answer}`] : [],
  );
  const all = [feedback, ...answered].filter((part) => part.trim()).join('\n\n');
  return <Context value={{ feedback, setFeedback, answers, setAnswers, all }}>{children}</Context>;
}
