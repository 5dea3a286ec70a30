import { fromBase64 } from '@exodus/bytes/base64.js';
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import type { Media, ToolOutput } from '../../agent/tool.ts';
import { toMedia } from '../media.ts';

function dataOf(block: ContentBlock): string | undefined {
  if (block.type === 'image') return block.data;
  return block.type === 'resource' && 'blob' in block.resource ? block.resource.blob : undefined;
}

async function mediaOf(block: ContentBlock): Promise<Media | undefined> {
  const data = dataOf(block);
  try {
    return data ? await toMedia(fromBase64(data)) : undefined;
  } catch {
    // Its text then says that it was left out.
    return undefined;
  }
}

function textOf(block: ContentBlock): string {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'resource_link':
      return `${block.name}: ${block.uri}`;
    case 'resource':
      return 'text' in block.resource ? block.resource.text : `[Left out: the file ${block.resource.uri}]`;
    default:
      return `[Left out: ${block.mimeType} data]`;
  }
}

/** A result can carry one image or PDF, and an error none. Whatever is left out is named. */
export async function toOutput({
  content = [],
  structuredContent,
  isError,
}: CallToolResult): Promise<ToolOutput> {
  let media: Media | undefined;
  const lines: string[] = [];
  for (const block of content) {
    const found = media || isError ? undefined : await mediaOf(block);
    lines.push(found ? `[Attached: ${found.mediaType}]` : textOf(block));
    media ??= found;
  }
  if (structuredContent !== undefined && !content.some(({ type }) => type === 'text')) {
    lines.push(JSON.stringify(structuredContent));
  }
  const text = lines.join('\n');
  return isError ? { text: `Error: ${text}`, isError } : { text, ...(media && { media }) };
}
