/** All that a network's own processes get. An ordinary user's path may lack `ip`. */
export const toolEnvironment = (): NodeJS.ProcessEnv =>
  ({ PATH: `${process.env.PATH}:/usr/sbin:/sbin` }) as unknown as NodeJS.ProcessEnv;
