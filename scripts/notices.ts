import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

const PACKAGE_DIRECTORY = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/** Returns the licence texts of every package that has a file in `inputs`. */
export async function createNotices(inputs: string[]): Promise<string> {
  const directories = new Set(inputs.flatMap((input) => PACKAGE_DIRECTORY.exec(input)?.[0] ?? []));
  const notices = await Promise.all([...directories].sort().map(createPackageNotice));
  return ['XRep includes the following packages.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`);
}

async function createPackageNotice(directory: string): Promise<string> {
  const { name, version, license } = JSON.parse(await readFile(join(directory, 'package.json'), 'utf8'));
  const files = (await readdir(directory)).filter((file) => LICENCE_FILE.test(file));
  const texts = await Promise.all(files.map((file) => readFile(join(directory, file), 'utf8')));
  return [`${name} ${version} (${license})`, ...texts.map((text) => text.trim())].join('\n\n');
}
