import type { Config } from 'jest';
import base from '../jest.config';

const config: Config = {
  ...base,
  rootDir: '..',
  roots: ['<rootDir>/hosts/test'],
  globalSetup: '<rootDir>/hosts/install.mjs',
  testTimeout: 180_000,
  maxWorkers: 2,
};

export default config;
