// The manual is read from node_modules too, where only what `files` ships can be linked to.
import fs from 'node:fs';
import path from 'node:path';
import GithubSlugger from 'github-slugger';
import MarkdownIt from 'markdown-it';
import packlist from 'npm-packlist';

const ROOT = path.join(__dirname, '../..');

const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');

// Not from `npm pack --dry-run`, which in npm 10 would rebuild what other tests are running.
let shipped: string[];
beforeAll(async () => {
  const manifest = JSON.parse(read('package.json'));
  shipped = await packlist({
    path: ROOT,
    package: manifest,
    isProjectRoot: true,
    edgesOut: new Map(),
  });
});

const blocksOf = (page) => new MarkdownIt().parse(read(page), {});
const spansOf = (page) => blocksOf(page).flatMap((block) => block.children ?? []);

function linksOf(page) {
  return spansOf(page)
    .flatMap((span) => span.attrGet('href') ?? span.attrGet('src') ?? [])
    .filter((link) => !URL.canParse(link));
}

function anchorsOf(page) {
  const slugger = new GithubSlugger();
  return blocksOf(page)
    .filter((_, index, blocks) => blocks[index - 1]?.type === 'heading_open')
    .map((heading) => slugger.slug(heading.children.map((span) => span.content).join('')));
}

function follow(page, link) {
  const [file, anchor] = link.split('#');
  return { file: file ? path.posix.join(path.posix.dirname(page), file) : page, anchor };
}

function works(page, link) {
  const { file, anchor } = follow(page, link);
  return shipped.includes(file) && (anchor === undefined || anchorsOf(file).includes(anchor));
}

it('links only to files and headings that are shipped', () => {
  const pages = shipped.filter((file) => file.endsWith('.md'));
  const broken = pages.flatMap((page) =>
    linksOf(page).flatMap((link) => (works(page, link) ? [] : `${page}: ${link}`)),
  );
  expect(pages).toContain('docs/reference.md');
  expect(broken).toEqual([]);
});

it('tells a working link from a lost anchor and from a file that is not shipped', () => {
  const links = ['reference.md#verify-and-sign', 'reference.md#verify', '../jest.config.ts'];
  expect(links.map((link) => works('docs/cli.md', link))).toEqual([true, false, false]);
});

it('links to every page of the manual from the README', () => {
  const linked = linksOf('README.md').map((link) => follow('README.md', link).file);
  expect(shipped.filter((file) => /^docs\/.*\.md$/.test(file) && !linked.includes(file))).toEqual(
    [],
  );
});

// A scoped package ships no manual, so its README can only name the pages.
it.each(fs.readdirSync(path.join(ROOT, 'packages')))("%s's README names real pages", (name) => {
  const page = `packages/${name}/README.md`;
  const named = spansOf(page).flatMap(({ content }) => content.match(/docs\/[\w-]+\.md/g) ?? []);
  expect(linksOf(page)).toEqual([]);
  expect(named).not.toEqual([]);
  expect(shipped).toEqual(expect.arrayContaining(named));
});
