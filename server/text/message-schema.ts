import { z } from 'zod';
import { verbatim } from './message';

export const messageSchema = z.object({ en: z.string(), zh: z.string() });

/** In a definition, words for people are one text or one for each language. */
export const wordsSchema = z.union([z.string().transform(verbatim), messageSchema]);
