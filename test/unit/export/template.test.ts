import { describe, expect, test } from 'vitest';
import { createExportSource } from '../../../server/src/analysis/export-source.ts';
import { createTemplate, type Template } from '../../../server/src/export/template.ts';
import { findUsualExtension, findUsualFileName } from '../../../server/src/export/template/file-conventions.ts';
import { analyzeFiles, createAnalyzedSource, createFiles, type Files } from './workspace.ts';

/** Returns the template of the largest kind, after checking that its defaults, once saved, join it with no listed finding. */
async function createCheckedTemplate(files: Files, activePath?: string): Promise<Template> {
  const template = (await createTemplate(await createAnalyzedSource(files), { activePath }))!;
  const { model, findings } = await analyzeFiles({ ...files, 'data/new.xml': template.text });
  const member = model.kinds[0].members.find(({ document }) => document.path === 'data/new.xml');
  expect(member, template.text).toBeDefined();
  expect(findings.get(member!.document.file)?.filter(({ severity }) => severity !== 'hint') ?? []).toEqual([]);
  return template;
}

test('keeps the usual items, one element of a list and one alternative of a choice', async () => {
  const files = createFiles(
    30,
    (index) =>
      `<?xml version="1.0" encoding="ISO-8859-1"?>\n<!-- Copyright ${index} -->\n` +
      `<tool id="t${index}"${index % 10 ? '' : ' rare="x"'}><title>Tool ${index}</title><mass>${index}.5</mass>` +
      `<${['hand', 'power', 'air'][index % 3]}/><tag>red</tag><tag>blue</tag>${index % 10 === 1 ? '<note/>' : ''}</tool>`,
  );
  const { snippet } = await createCheckedTemplate(files);
  expect(snippet.replace(/<(hand|power|air)\/>/, '<ALTERNATIVE/>')).toBe(`<?xml version="1.0" encoding="UTF-8"?>
<tool id="\${1:id}">
\t<title>\${2:title}</title>
\t<mass>\${3:0.0}</mass>
\t<ALTERNATIVE/>
\t<tag>\${4|red,blue|}</tag>
</tool>
`);
});

test('a key of a map is an editable name', async () => {
  const files = createFiles(20, (index) => `<table><a${index}x>A</a${index}x><b${index}y>B</b${index}y></table>`);
  expect((await createCheckedTemplate(files)).snippet).toMatch(
    /^<table>\n\t<(\$\{1:a\d+x\})>\$\{2.*\}<\/\1>\n<\/table>\n$/,
  );
});

test('in a forest, the root is that of the active file, and otherwise the most frequent', async () => {
  const content = '<title/><body><p/><list><item/></list></body><footer><author/><date/></footer>';
  const files = createFiles(12, (index) => (index < 9 ? `<topic>${content}</topic>` : `<task>${content}</task>`));
  files['.xrep.json'] = JSON.stringify({ clusters: 1 });
  expect((await createCheckedTemplate(files, 'data/10.xml')).text).toMatch(/^<task>/);
  expect((await createCheckedTemplate(files)).text).toMatch(/^<topic>/);
});

test("a variant's template belongs to that variant", async () => {
  const files = createFiles(
    60,
    (index) => `<shape><name/><color/><layer/>${index % 2 ? '<radius/><center/>' : '<width/><height/>'}</shape>`,
  );
  const snapshot = await analyzeFiles(files);
  const sources = snapshot.model
    .getVariants(snapshot.model.kinds[0])
    .map((variant) => createExportSource(snapshot, variant));
  const texts = await Promise.all(sources.map(async (source) => (await createTemplate(source))!.text));
  const memberships = sources.map(({ cluster, analyzeNewFile }) =>
    texts.map((text) => analyzeNewFile(text, cluster.members[0].document).isMember),
  );
  expect(memberships).toEqual([
    [true, false],
    [false, true],
  ]);
});

test('an item that a finding asks for is added', async () => {
  const files = createFiles(300, (index) =>
    index % 3 ? '<job><name/><owner/><queue/></job>' : '<job><name/><owner/><queue/><retry/><delay/></job>',
  );
  const source = await createAnalyzedSource(files);
  const members = source.cluster.members.toSorted((a, b) => b.distance - a.distance);
  const analyzeNewFile = (text: string) => ({
    isMember: true,
    findings: text.includes('<delay') ? [] : [{ rule: 'missing-element', span: { start: 1, end: 4 } }],
  });
  const template = await createTemplate({ ...source, cluster: { ...source.cluster, members }, analyzeNewFile });
  expect(template!.text).toContain('<delay/>');
});

describe('values', () => {
  test('known values stay text in the snippet', async () => {
    const values = ['${HOME}|a,b', 'c\\d &amp; &quot;e&quot;'];
    const files = createFiles(20, (index) => `<r a="${values[Number(index > 14)]}"><t>$x}</t></r>`);
    expect((await createCheckedTemplate(files)).snippet).toBe(
      '<r a="${1|${HOME}\\|a\\,b,c\\\\d &amp; &quot;e&quot;|}">\n\t<t>${2:\\$x\\}}</t>\n</r>\n',
    );
  });

  test('no secret and no text of a single file is offered', async () => {
    const files = createFiles(
      20,
      (index) =>
        `<db password="hunter2" mode="on"><add key="token" value="hunter3"/><url>db://u:hunter4@h</url><owner>Private ${index}</owner></db>`,
    );
    const { snippet } = await createCheckedTemplate(files);
    expect(snippet).toContain(':on}');
    expect(snippet).not.toMatch(/hunter|Private/);
  });

  test('equal names get distinct defaults', async () => {
    const files = createFiles(20, (index) => `<r><a id="a${index}x"/><b id="b${index}x"/></r>`);
    expect((await createCheckedTemplate(files)).text).toBe('<r>\n  <a id="id"/>\n  <b id="id2"/>\n</r>\n');
  });

  test('an attribute of a rare element offers the values that it has on others', async () => {
    const files = createFiles(
      20,
      (index) => `<r><title/><owner/><list><e${index} size="${index % 3 ? 'small' : 'large'}"/><e${index}/></list></r>`,
    );
    expect((await createCheckedTemplate(files)).snippet).toMatch(/size="\$\{\d\|(small,large|large,small)\|\}"/);
  });

  test('a numeric key gets a value that no file has', async () => {
    const { text } = await createCheckedTemplate(
      createFiles(200, (index) => `<user id="${index}"><name>N${index}</name></user>`),
    );
    expect(Number(/id="(\d+)"/.exec(text)![1])).toBeGreaterThanOrEqual(200);
  });
});

describe('namespaces', () => {
  test('prefixes are those of the members, including one that only a value uses', async () => {
    const text =
      '<m:r xmlns:m="urn:m" xmlns="urn:d"><a xmlns:v="urn:v" kind="v:one" xml:lang="en"/><b xmlns=""/></m:r>';
    expect((await createCheckedTemplate(createFiles(10, () => text))).text).toBe(
      '<m:r xmlns:m="urn:m" xmlns="urn:d" xmlns:v="urn:v">\n  <a kind="v:one" xml:lang="en"/>\n  <b xmlns=""/>\n</m:r>\n',
    );
  });

  test('a prefix that the members do not declare stays undeclared', async () => {
    const { text } = await createCheckedTemplate(createFiles(10, () => '<ui:panel><ui:label/></ui:panel>'));
    expect(text).toBe('<ui:panel>\n  <ui:label/>\n</ui:panel>\n');
  });

  test('an entity reference is not copied', async () => {
    const files = createFiles(
      10,
      (index) => `<!DOCTYPE r SYSTEM "${index}.dtd"><r xmlns:x="&ns;" a="&v;"><b>&w;</b><c/><d/><x:e/></r>`,
    );
    const template = await createTemplate(await createAnalyzedSource(files));
    expect(template!.text).toBe('<r a="a">\n  <b>b</b>\n  <c/>\n  <d/>\n</r>\n');
  });

  test('a DOCTYPE that the members share is kept', async () => {
    const doctype = '<!DOCTYPE map PUBLIC "-//Example//DTD Map//EN" "map.dtd">';
    const { text } = await createCheckedTemplate(createFiles(10, () => `${doctype}<map><entry/></map>`));
    expect(text).toBe(`${doctype}\n<map>\n  <entry/>\n</map>\n`);
  });
});

test.each([
  [['a.csproj', 'x/b.csproj', 'c.props'], '.csproj', undefined],
  [['A.object-meta.xml', 'B.object-meta.xml', 'c.xml'], '.object-meta.xml', undefined],
  [['a.xml.in', 'b.xml.in'], '.xml.in', undefined],
  [['a/pom.xml', 'b/pom.xml', 'c.xml'], '.xml', 'pom.xml'],
  [['a/app.main.xml', 'b/app.main.xml'], '.xml', 'app.main.xml'],
  [['v1.2.xml', 'v1.3.xml'], '.xml', undefined],
])('%j have the extension %s and the file name %s', (paths, extension, fileName) => {
  expect([findUsualExtension(paths), findUsualFileName(paths)]).toEqual([extension, fileName]);
});
