import type { WorkspaceInfo } from '../workspace/store.ts';

const PREFIX = 'scratch:';

export const scratchId = (slug: string): string => PREFIX + slug;

/** A scratch workspace lives in memory and is in no store, so it cannot be renamed, deleted or reopened. */
export const isScratch = ({ id }: Pick<WorkspaceInfo, 'id'>): boolean => id.startsWith(PREFIX);
