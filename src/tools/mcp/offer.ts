import type { Tool as ListedTool } from '@modelcontextprotocol/client';
import { BUILT_IN_TOOLS, type Tool, type ToolDefinition } from '../../agent/tool.ts';
import { findSchemaFaults } from '../../agent/tool-schema.ts';
import type { Connection } from './connection.ts';
import { toOutput } from './output.ts';
import type { ServerStatus, ToolStatus } from './server.ts';

/** The longest name that every provider takes. */
const LONGEST = 64;

const toLegal = (name: string): string => name.replace(/[^\w-]/gu, '_').slice(0, LONGEST) || '_';

function freeName(server: string, wanted: string, isTaken: (name: string) => boolean): string {
  let name = toLegal(wanted);
  for (let attempt = 1; isTaken(name); attempt++) {
    name = toLegal(`${server}${attempt > 1 ? attempt : ''}_${wanted}`);
  }
  return name;
}

function toTool(connection: Connection, listed: ListedTool, definition: ToolDefinition): Tool {
  const { name, url } = connection.server;
  return {
    definition,
    label: name,
    async run(input, context) {
      // With the host in it, leave given to one server does not pass to another of the same name.
      const server = `${name} (${new URL(url).host})`;
      if (!(await context.ask({ kind: 'mcp', server, tool: listed.name, input }))) {
        return { text: 'Not run: the user did not allow this call.', isError: true };
      }
      return toOutput(await connection.call(listed, input, context.signal));
    },
  };
}

/** Gives every tool a legal name of its own. Earlier servers keep theirs, so adding one renames nothing. */
export function offerTools(connections: readonly Connection[]): { tools: Tool[]; statuses: ServerStatus[] } {
  const tools: Tool[] = [];
  const taken = new Set(BUILT_IN_TOOLS);
  const statuses = connections.map((connection): ServerStatus => {
    const { server, connecting, problem } = connection;
    const byName = new Map(connection.tools.map((listed) => [listed.name, listed]));
    const offer = (listed: ListedTool): ToolStatus => {
      const isTaken = (name: string): boolean =>
        taken.has(name) || (name !== listed.name && byName.has(name));
      const name = freeName(server.name, listed.name, isTaken);
      const description = String(listed.description ?? listed.title ?? '').toWellFormed();
      const definition = { name, description, inputSchema: listed.inputSchema ?? {} };
      const faults = findSchemaFaults(definition);
      if (faults.length > 0) {
        const note = `A model’s API would refuse its schema. ${faults.slice(0, 3).join(' ')}`;
        return { name: listed.name, description, offered: false, note };
      }
      taken.add(name);
      tools.push(toTool(connection, listed, definition));
      if (name === listed.name) return { name, description, offered: true };
      const why = toLegal(listed.name) === listed.name ? 'another tool has' : 'a model’s API would refuse';
      return { name, description, offered: true, note: `Renamed from “${listed.name}”, a name that ${why}.` };
    };
    return { server, connecting, problem, tools: [...byName.values()].map(offer) };
  });
  return { tools, statuses };
}
