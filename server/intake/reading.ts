import type { Story } from '../model/definitions/story';
import type { Message } from '../text/message';

export interface GivenFile {
  name: string;
  bytes: Uint8Array;
}

/** What a file holds once it is unwrapped. */
export interface Content {
  kind: 'text' | 'word' | 'pdf' | 'xlsx' | 'image';
  text: string;
  /** What text cannot carry, by its path in an agent's input folder. */
  attachments: GivenFile[];
  sheets?: { name: string; rows: string[][] }[];
  notices?: Message[];
}

/** What intake makes of the files of one run. */
export interface Reading {
  format: string;
  title?: string;
  /** What the agents get as the PRD. */
  text: string;
  attachments: GivenFile[];
  /** Empty for prose. */
  stories: Story[];
  /** The ids of stories that the list marks as cancelled, deferred or skipped. */
  setAside: string[];
  /** The ids that the list did not give, and that are only a story's position in it. */
  unnamed: string[];
  /** The list has dependency fields, even empty ones, and so needs no splitter. */
  declaresDependencies: boolean;
  /** Whatever looked like part of a list and was not taken as it stands. */
  notices: Message[];
}
