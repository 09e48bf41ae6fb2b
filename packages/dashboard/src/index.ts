export { createDashboard } from './dashboard.js';
export type { Access, DashboardOptions, DashboardSource } from './options.js';
