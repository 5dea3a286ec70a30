import type { Tool } from '../agent/tool.ts';
import { deleteFile, editFile, writeFile } from './change-files.ts';
import { execute } from './execute.ts';
import { glob, grep, ls } from './find-files.ts';
import { readFile } from './read-file.ts';

export const BUILT_IN: readonly Tool[] = [ls, readFile, writeFile, editFile, deleteFile, glob, grep, execute];
