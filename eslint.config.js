import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The folders of `src/` that each folder may import. Only `ui/` may import Svelte. */
const ARROWS = {
  skills: [],
  agent: ['skills'],
  models: ['skills', 'agent'],
  tools: ['skills', 'agent'],
  workspace: ['skills', 'agent'],
  analysis: ['skills', 'agent', 'models'],
  runtime: ['skills', 'agent', 'models', 'tools', 'workspace'],
  evals: ['skills', 'agent', 'models', 'tools', 'workspace', 'analysis', 'runtime'],
  lessons: ['skills', 'agent', 'models', 'tools', 'workspace', 'analysis', 'runtime', 'evals'],
};

const arrows = Object.entries(ARROWS).map(([folder, allowed]) => {
  const barred = [...Object.keys(ARROWS), 'ui'].filter((name) => name !== folder && !allowed.includes(name));
  const patterns = [
    { regex: `^(\\.\\./)+(${barred.join('|')})/`, message: `${folder}/ may not import this folder.` },
    { regex: '^svelte', message: 'Only ui/ knows Svelte.' },
  ];
  return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
});

export default defineConfig(
  { ignores: ['dist', 'test-results', 'src/lessons/**/files'] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // State is held in `$state.raw` and replaced whole, so plain maps and sets are right.
    rules: { 'svelte/prefer-svelte-reactivity': 'off', 'no-undef': 'off' },
  },
  {
    files: ['src/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['**/*.svelte.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  arrows,
);
