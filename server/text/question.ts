const LONGEST_QUESTION = 600;
const ASKS =
  /^(?:what|where|when|why|who|which|how|is|are|does|do|did|explain|describe|summari[sz]e|tell me|show me|list|find)\b|[?？]$|什么|怎么|怎样|如何|为何|哪|吗|解释|说明一下/i;

/** It errs towards yes: the route for questions can also make a change, at a higher cost. */
export const readsAsQuestion = (text: string): boolean =>
  text.length <= LONGEST_QUESTION && ASKS.test(text.trim());
