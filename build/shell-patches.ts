import type { Plugin } from 'vite';

/** Changes to just-bash that its options do not reach. The build fails if a new version no longer matches one. */
const PATCHES: { why: string; find: RegExp; put: string }[] = [
  {
    why: 'It runs every file as bash, whatever its #! line says, so the filesystem must know when a read is for running',
    find: /(\.fs\.readFile\(\w+)(?=\)\}catch\{return [\w$]+\(`bash: \$\{\w+\}: No such file or directory\n`,127\)\}if\(\w+\.startsWith\("#!"\))/,
    put: '$1,{toRun:true}',
  },
  {
    why: 'It passes only nine arguments to a script',
    find: /(for\(let (\w+)=0;\2<\w+\.length)&&\2<9(?=;\2\+\+\)\w+\.state\.env\.set)/g,
    put: '$1',
  },
  {
    why: 'A redirect into a missing folder ends the whole script, where bash fails only that command',
    find: /if\(!\w+\)throw \w+;(?=return\{error:[\w$]+\("",`bash: \$\{\w+\}: cannot open redirect target)/g,
    put: '',
  },
];

export function shellPatches(): Plugin {
  return {
    name: 'shell-patches',
    transform(source, id) {
      if (!id.endsWith('just-bash/dist/bundle/browser.js')) return;
      return PATCHES.reduce((code, { why, find, put }) => {
        if (code.search(find) < 0) this.error(`A patch of just-bash no longer applies. ${why}.`);
        return code.replace(find, put);
      }, source);
    },
  };
}
