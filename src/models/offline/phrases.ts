const ENGLISH = {
  matched: (skill: string): string => `Your message best matched ${skill}.`,
  pinned: (skill: string): string => `You pinned ${skill}, so I already had its instructions.`,
  known: (skill: string): string => `Your message best matched ${skill}, whose instructions I already had.`,
  noSkill: 'I read no skill.',
  noMatch: 'No skill’s name or description shares a keyword with that message, so I read none.',
  catalog: (names: string, more: number): string =>
    `My catalog has ${names}${more ? ` and ${more} more` : ''}.`,
  emptyCatalog: 'My catalog is empty.',
  read: (path: string): string => `Read ${path}.`,
  closest: 'The passage closest to your message:',
  returned: (tool: string): string => `Called ${tool}, which returned:`,
  failed: (tool: string): string => `Called ${tool}, which failed:`,
  refused: (tool: string): string => `Called ${tool}, and was refused: I have not been offered that tool.`,
};

const CHINESE: typeof ENGLISH = {
  matched: (skill) => `与你的消息最匹配的技能是 ${skill}。`,
  pinned: (skill) => `你固定了 ${skill}，所以我已经有它的说明。`,
  known: (skill) => `与你的消息最匹配的技能是 ${skill}，我已经有它的说明。`,
  noSkill: '我没有读取任何技能。',
  noMatch: '没有哪个技能的名称或描述与这条消息有相同的关键词，所以我没有读取技能。我只匹配关键词，不会翻译。',
  catalog: (names, more) => `我的技能目录里有 ${names}${more ? `，另有 ${more} 个` : ''}。`,
  emptyCatalog: '我的技能目录是空的。',
  read: (path) => `读取了 ${path}。`,
  closest: '与你的消息最接近的一段：',
  returned: (tool) => `调用了 ${tool}，返回：`,
  failed: (tool) => `调用 ${tool} 失败：`,
  refused: (tool) => `调用 ${tool} 被拒绝：这个工具还没有提供给我。`,
};

export type Phrases = typeof ENGLISH;

/** Kana tell Japanese from Chinese. */
export const phrasesFor = (message: string): Phrases =>
  /\p{sc=Han}/u.test(message) && !/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(message) ? CHINESE : ENGLISH;
