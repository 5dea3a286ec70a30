const TOPICS =
  `payroll invoices expenses hiring onboarding leave laptops passwords backups warranties insurance leases fuel
tyres uniforms suppliers trademarks contracts audits budgets travel events newsletters translations surveys recycling
parking`.split(/\s+/);

const JOBS = {
  approval: 'Routes an approval',
  checklist: 'Goes through the checklist',
  dispute: 'Settles a dispute',
  forecast: 'Drafts a forecast',
  handover: 'Writes a handover note',
  policy: 'Explains the policy',
  reminder: 'Words a reminder',
  report: 'Compiles the monthly report',
  request: 'Files a request',
  review: 'Runs the yearly review',
  training: 'Outlines a training session',
};

/** Fictional skills for every other team, one for each topic and job, from a template with `{fields}`. */
export function companySkills(template: string): Record<string, string> {
  const skills = TOPICS.flatMap((topic) =>
    Object.entries(JOBS).map(([job, does]): [string, string] => [
      `/company/${topic}-${job}/SKILL.md`,
      template.replaceAll('{topic}', topic).replaceAll('{job}', job).replaceAll('{does}', does),
    ]),
  );
  return Object.fromEntries(skills);
}
