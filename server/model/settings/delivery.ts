export const DELIVERIES = ['pull_request', 'branch', 'base_branch'] as const;
export type Delivery = (typeof DELIVERIES)[number];
