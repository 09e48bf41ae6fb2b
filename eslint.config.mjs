import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

export default defineConfig(
  { ignores: ['**/dist/', 'coverage/', '.cache/', '**/*.generated.ts'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  {
    files: ['packages/*/src/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    // An async function turns a throw into a rejection, which is reason enough to write one.
    rules: { '@typescript-eslint/require-await': 'off' },
  },
  // A test loads the last release from a path that it works out.
  {
    files: ['**/*.cjs', '**/*.test.ts'],
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
);
