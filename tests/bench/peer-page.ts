// The least that a page would load to run deepagents. It is bundled only to be weighed.
import { ChatAnthropic } from '@langchain/anthropic';
import { createDeepAgent } from 'deepagents/browser';

Object.assign(globalThis, { ChatAnthropic, createDeepAgent });
