import { expect, test } from 'claude-code/testing'

const WRITE = { tool: 'Write', file_path: '/blog/content.ko/a.md', content: '방문자 300명' }
const FIGURES = { question: 'Publish?', keep: 'Keep', remove: 'Remove', refusal: 'Leave it out.' }
const PANE = {
  plugin: 'pilja',
  component: 'Pane',
  requestId: 'pilja',
  props: { title: 'pilja', isFocused: false, bodyColumns: 40, placement: 'dock', view: {} },
}

const printed = (stdout, exitCode = 0, stderr = '') => ({ value: { exitCode, stdout, stderr } })
const withFigures = name => printed(name === 'PiljaFigures' ? JSON.stringify(FIGURES) : '')

/** Stands in for the client and for pilja, and returns the list of all that reaches them. */
function world(on, pilja, answer?) {
  const seen = []
  on('session.id', () => ({ value: 'one' }))
  on('session.cwd', () => ({ value: '/blog' }))
  on('session.root', () => ({ value: '/blog' }))
  on('process.run', (_, { argv, init }) => {
    seen.push(argv[1] === 'hook' ? JSON.parse(init.stdin).hook_event_name : argv[1])
    return pilja(seen.at(-1))
  })
  on('tool.call', (_, e) => {
    seen.push(e.tool)
    if (e.tool !== 'AskUserQuestion') return { result: {} }
    if (!answer) return { deny: 'Nobody is there.' }
    return { result: { questions: e.questions, answers: { [FIGURES.question]: answer } } }
  })
  return seen
}

test('a kept figure is recorded before the write runs', async ($, on) => {
  const seen = world(on, withFigures, 'Keep')
  await $.tool.call(WRITE)
  expect(seen).toEqual(['PiljaFigures', 'AskUserQuestion', 'PiljaKeep', 'Write'])
})

for (const [answer, reason] of [
  ['Remove', 'Leave it out.'],
  [undefined, 'Leave it out.'],
  ['Say hundreds', 'The person answered: Say hundreds'],
]) {
  test(`the answer ${answer} denies the write`, async ($, on) => {
    const seen = world(on, withFigures, answer)
    expect((await $.tool.call(WRITE)).text).toContain(reason)
    expect(seen).toEqual(['PiljaFigures', 'AskUserQuestion'])
  })
}

for (const [fault, result] of [
  ['crashes', printed('', 1, 'Traceback\nMemoryError')],
  ['prints no JSON', printed('hello')],
  ['times out', { deny: 'timed out' }],
]) {
  test(`the write is denied when pilja ${fault}`, async ($, on) => {
    const seen = world(on, () => result)
    expect((await $.tool.call(WRITE)).text).toContain('pilja could not check')
    expect(seen).toEqual(['PiljaFigures'])
  })
}

for (const [state, result] of [
  ['has nothing to ask', printed('')],
  ['is not installed', { deny: 'ENOENT' }],
]) {
  test(`the write goes on when pilja ${state}`, async ($, on) => {
    const seen = world(on, () => result)
    await $.tool.call(WRITE)
    expect(seen).toEqual(['PiljaFigures', 'Write'])
  })
}

test('a write that is no Markdown starts no process', async ($, on) => {
  const seen = world(on, withFigures)
  await $.tool.call({ ...WRITE, file_path: '/blog/main.py' })
  expect(seen).toEqual(['Write'])
})

test('/pilja shortens a long report and keeps its summary', async ($, on) => {
  world(on, name => printed(name === 'check' ? `${'row\n'.repeat(500)}500 errors` : 'Translations'))
  const { text } = await $.command.run({ command: 'pilja', args: '' })
  expect(text.split('\n').length).toBeLessThan(70)
  expect(text).toMatch(/shows the rest[^]*500 errors[^]*Translations/)
})

test('/pilja complains once outside a site', async ($, on) => {
  world(on, () => printed('', 2, 'No site.'))
  expect((await $.command.run({ command: 'pilja', args: '' })).text).toBe('/blog\n\nNo site.')
})

test('the pane shows tokens and what was stopped, and asks pilja only while open', async ($, on) => {
  const seen = world(on, () => printed('{"stopped": ["deny Write: a.md:5 [term] Say it so."]}'))
  const panes = []
  on('ui.panes', () => ({ value: panes }))
  on('ui.open', (_, { id }) => {
    panes.push({ id, isPlaced: true })
    return { value: { isPlaced: true } }
  })
  on('turn.step', async function* (_, { turnId, index }) {
    const usage = {
      model: 'scripted',
      input_tokens: 100,
      cache_creation_input_tokens: 400,
      cache_read_input_tokens: 1500,
      output_tokens: 7,
    }
    return { turnId, index, answer: '', toolUses: [], stopReason: 'end_turn', usage }
  })

  for await (const _ of $.turn.step({ turnId: 't', index: 0, model: 'scripted', messageCount: 1 }));
  expect(seen).toEqual([])
  await $.command.run({ command: 'pilja', args: 'pane' })

  const ui = await $.ui.mount({ ...PANE, surface: 'terminal' })
  expect((await ui.find({ type: 'Text', text: /%/ }))?.text).toMatch(/1 +2,000 +1,500 +75% +7/)
  expect((await ui.find({ type: 'Text', text: /deny/ }))?.text).toBe('deny Write [term]')
  expect((await ui.find({ type: 'Text', text: /a\.md/ }))?.text).toBe('  a.md:5')
})
