export const upgradeDefinitions = async (stored: unknown): Promise<unknown> => stored;
