export { createDashboard } from './dashboard.js';
export type { Access, DashboardOptions, DashboardSource, Grant, Permission } from './options.js';
