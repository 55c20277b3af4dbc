import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { abridgeMatrix, parseMatrix } from '@assay/browser-invariants';
import { temporaryFolder } from '@assay/support/testing';
import { describe, expect, test } from 'vitest';
import { checkApp, draftFromApp, toCheckReport } from '../src/index.js';
import { findings, html, serve, sharedBrowser } from './helpers/browser.js';

const shared = sharedBrowser();
const explore = (routes, options) => shared.check(routes, { explore: true, ...options });
const lines = (report, outcome) =>
  findings(report, outcome).map(({ id, message }) => `${id.slice(4)} ${message}`);
const gaps = (report) =>
  Object.fromEntries(report.metadata.notChecked.map(({ target, reason }) => [target, reason]));

const bodyOf = async (request) => (await request.toArray()).join('');

describe('failures', () => {
  test('each kind that shows only on a click is found once, with its steps', async () => {
    const report = await explore({
      '/': html(`<p id="out"></p>
        <button onclick="fail()">Throw</button><p><button onclick="fail()">Throw again</button></p>
        <button onclick="fetch('/api/tees')">Load</button>
        <button id="empty">Share</button>
        <button onclick="out.textContent = 'Saving…'">Save</button>
        <select aria-label="Size" onchange="if (this.value === 'Large') null.price"><option>Small<option>Medium<option>Large</select>
        <script src="/app.js"></script>`),
      '/app.js': `function fail() { throw new Error('no cart'); }\nempty.onclick = () => {};`,
    });
    expect(lines(report)).toEqual([
      'I1-CONSOLE pageerror: Error: no cart',
      'I2-NETWORK GET /api/tees answered 404',
      'EXT-EFFECT button "Share" does nothing: its handler is empty',
      'I3-PENDING-TIMEOUT "Saving…" is still pending, past the deadline of 5000ms',
      expect.stringContaining('I1-CONSOLE pageerror: TypeError'),
    ]);
    expect(findings(report).map(({ steps }) => steps.slice(1).join())).toEqual([
      'click button "Throw"',
      'click button "Load"',
      'click button "Share"',
      'click button "Save"',
      'choose "Large" in combobox "Size"',
    ]);
    expect(findings(report)[2].source).toMatchObject({ url: '/app.js', line: 2 });
    expect(report.metadata.controls).toEqual({ found: 6, operated: 6 });
  });

  test('it goes on through a dialog and the steps of a form, to a route without a link', async () => {
    const report = await explore({
      '/': html(`<main id="app"><button onclick="order.showModal()">Order</button></main>
        <dialog id="order"><form id="form"><h2 id="title">Step 1</h2>
          <p id="field"><label>Code <input name="code" required pattern="[A-Z]{3}-\\d{2}"></label></p>
          <button>Next</button></form></dialog>
        <script>let step = 1;
        form.onsubmit = (event) => {
          event.preventDefault();
          title.textContent = 'Step ' + ++step;
          field.innerHTML = '<label>Cups <input name="cups" type="number" min="5" max="9" step="2" required></label>';
          if (step < 3) return;
          order.close();
          history.pushState(0, '', '/thanks');
          app.innerHTML = '<h1>Thanks</h1><button onclick="receipt.print()">Receipt</button>';
        };</script>`),
    });
    expect(findings(report)).toMatchObject([
      {
        message: 'pageerror: ReferenceError: receipt is not defined',
        steps: [
          'open /',
          'click button "Order"',
          expect.stringMatching(/^fill textbox "Code" with "[A-Z]{3}-\d\d"$/),
          'click button "Next"',
          'fill textbox "Cups" with "5"',
          'click button "Next"',
          'click button "Receipt"',
        ],
      },
    ]);
  });

  test('a button that a shared listener does not know fails, and one that it serves passes', async () => {
    const report = await explore({
      '/': html(`<button class="known">Known</button><p><button>Unknown</button></p><script>
        document.addEventListener('click', ({ target }) => {
          if (target.matches('.known')) document.title += '!';
        });</script>`),
    });
    expect(lines(report)).toEqual(['EXT-EFFECT button "Unknown" does nothing: no code serves it']);
    expect(lines(report, 'undecided')).toEqual([]);
  });

  test('a form that lies behind the page is sent once it has come forward', async () => {
    const report = await explore({
      '/': html(`<main style="height: 90vh"><button onclick="panel.style.zIndex = 1">New</button></main>
        <div id="panel" style="position: absolute; top: 40px; z-index: -1"><input aria-label="Title">
        <button onclick="notes.add()">Add</button></div>`),
    });
    expect(lines(report)).toEqual(['I1-CONSOLE pageerror: ReferenceError: notes is not defined']);
  });

  test('keys are pressed where they are handled, and an empty handler fails beside a lost font', async () => {
    const report = await explore(
      {
        '/': html(`<link rel="stylesheet" href="/font.css">
          <form id="form" onkeydown="if (event.key === 'Escape') draft.drop()"><input aria-label="Title">
          <button>Add</button></form><div tabindex="0" onkeyup="card.open()">Tea</div><script src="/app.js"></script>`),
        '/app.js': `form.addEventListener('submit', function add() {});`,
      },
      { settings: { ignore: [{ match: '/font.css', reason: 'It is not served here.' }] } },
    );
    expect(lines(report)).toEqual([
      'I1-CONSOLE pageerror: ReferenceError: draft is not defined',
      'EXT-EFFECT button "Add" does nothing: its handler is empty',
      'I1-CONSOLE pageerror: ReferenceError: card is not defined',
    ]);
  });

  test('a button that took a short way out is pressed again once the page has changed', async () => {
    const report = await explore({
      '/': html(`<p id="out"></p><button id="task">New task</button>
        <p><button onclick="out.innerHTML = '<h2>Today</h2>'">New list</button></p><script src="/app.js"></script>`),
      '/app.js': `task.onclick = () => {
        if (!out.firstChild) return alert('No list');
        out.querySelector('ul').append(document.createElement('li'));
      };`,
    });
    expect(findings(report).map(({ steps }) => steps.slice(1))).toEqual([
      ['click button "New list"', 'click button "New task"'],
    ]);
  });

  test('a dialog that was empty is opened again once the app has been given something', async () => {
    const report = await explore({
      '/': html(`<form id="form"><input name="tag"><button>Add</button></form>
        <p><button onclick="show()">Edit tags</button></p>
        <dialog id="box"><ul id="list"></ul><button onclick="box.close()">Close</button></dialog>
        <script src="/app.js"></script>`),
      '/app.js': `form.onsubmit = (event) => {
        event.preventDefault();
        localStorage.tag = form.elements.tag.value;
      };
      function show() {
        list.innerHTML = '<li><button onclick="rename()">Rename</button></li>'.repeat(localStorage.length);
        box.showModal();
      }`,
    });
    expect(findings(report).map(({ steps }) => steps.slice(2))).toEqual([
      ['click button "Add"', 'click button "Edit tags"', 'click button "Rename"'],
    ]);
  });

  test('the choices of a combo box are tried, and a button in a link counts as that link', async () => {
    const report = await explore({
      '/': html(`<input role="combobox" aria-label="City" onkeydown="cities.hidden = event.key !== 'ArrowDown'">
        <ul id="cities" role="listbox" hidden><li role="option" onclick="choose()">Oslo</li></ul>
        <a href="/about" onclick="track()"><button>About</button></a>`),
      '/about': html('About'),
    });
    expect(lines(report).sort()).toEqual([
      'I1-CONSOLE pageerror: ReferenceError: choose is not defined',
      'I1-CONSOLE pageerror: ReferenceError: track is not defined',
    ]);
    expect(report.metadata.controls).toEqual({ found: 3, operated: 3 });
  });

  test.each(['class="card"', 'role="dialog"'])(
    'a button below a form that has none fills it, in a div with %s',
    async (kind) => {
      const report = await explore({
        '/': html(`<div ${kind}><form oninput="save.disabled = !(a.value && b.value)"><input id="a"><input id="b"></form>
        <footer><button id="save" disabled onclick="store()">Save</button></footer></div>`),
      });
      expect(lines(report)).toEqual(['I1-CONSOLE pageerror: ReferenceError: store is not defined']);
    },
  );

  test('a field is tried alone if something around it hears it change', async () => {
    const report = await explore({
      '/': html(`<div onchange="check()"><input aria-label="Name"></div><div oninput="count()"><input aria-label="City"></div>
        <button onclick="document.title = 'Saved'">Save</button>`),
    });
    expect(findings(report).map(({ steps }) => steps.at(-1))).toEqual([
      'press Tab in textbox "Name"',
      'fill textbox "City" with "London"',
    ]);
  });

  test('a button without a handler is one failure, and no doubt besides', async () => {
    const report = await explore({
      '/': html('<label><button type="button">Dead</button></label>'),
    });
    expect(lines(report)).toEqual(['I4-WIRING-MISSING button "Dead" has no handler']);
    expect(lines(report, 'undecided')).toEqual([]);
  });

  test('Enter is pressed in a field if the page waits for it', async () => {
    const report = await explore({
      '/': html(`<input aria-label="Name"><button onclick="document.title = 'Saved'">Save</button>
        <script>document.addEventListener('keyup', ({ key }) => key === 'Enter' && send())</script>`),
    });
    expect(lines(report)).toEqual(['I1-CONSOLE pageerror: ReferenceError: send is not defined']);
  });

  test('a record that its date keeps out of the list is entered again for today', async () => {
    const report = await explore({
      '/': html(`<form id="form"><input name="what"><input name="day" type="date"><input type="submit"></form>
        <p id="count"></p><ul id="rows"></ul><script src="/app.js"></script>`),
      '/app.js': `form.onsubmit = (event) => {
        event.preventDefault();
        count.textContent = 'Added';
        const isSoon = Math.abs(new Date(form.day.value) - Date.now()) < 3 * 864e5;
        rows.innerHTML = '<li><button onclick="edit()">Edit</button></li>'.repeat(isSoon);
      };`,
    });
    expect(findings(report).map(({ steps }) => steps.slice(-2))).toEqual([
      ['click button "Submit"', 'click button "Edit"'],
    ]);
  });

  test('a form whose script refuses the text that it came with is sent with other text', async () => {
    const report = await explore({
      '/': html(`<form id="form"><input name="title" value="Untitled"><input name="note"><button>Save</button></form>
        <script src="/app.js"></script>`),
      '/app.js': `form.onsubmit = (event) => {
        event.preventDefault();
        if (form.elements.title.value === 'Untitled') return alert('Name it');
        notes.push({ title: form.elements.title.value, note: form.elements.note.value });
      };`,
    });
    expect(lines(report)).toEqual(['I1-CONSOLE pageerror: ReferenceError: notes is not defined']);
  });

  test('it leaves a field, points at a menu and drags a card, but not to the trash', async () => {
    const zone = 'style="min-height: 40px" ondragover="event.preventDefault()"';
    const report = await explore({
      '/': html(`<p><input aria-label="Title" onchange="list.rename()"></p>
        <div onmouseenter="menu.show()">Teas</div>
        <section ${zone}><p draggable="true">Brew</p></section>
        <section id="done" ${zone} ondrop="card.move()"></section>`),
    });
    expect(findings(report).map(({ steps }) => steps.at(-1))).toEqual([
      'press Tab in textbox "Title"',
      'point at button "Teas"',
      'drag button "Brew" to #done',
    ]);
    const trash = await explore({
      '/': html(
        `<p draggable="true">Brew</p><div ${zone} ondrop="card.drop()"><b>Drop here to delete</b></div>`,
      ),
    });
    expect([lines(trash), trash.metadata.controls]).toEqual([[], { found: 1, operated: 0 }]);
  });

  test('a button that a short text leaves off is tried with a longer one', async () => {
    const report = await explore({
      '/': html(`<form onsubmit="return false"><input aria-label="Opinion" oninput="send.disabled = this.value.length < 20">
        <button id="send" type="button" onclick="opinions.add()" disabled>Send</button></form>`),
    });
    expect(lines(report)).toEqual([
      'I1-CONSOLE pageerror: ReferenceError: opinions is not defined',
    ]);
  });

  test('what does not happen again is undecided', async () => {
    let calls = 0;
    const report = await explore({
      '/': html(`<button onclick="fetch('/once')">Load</button>`),
      '/once': (_, response) => response.writeHead(calls++ ? 200 : 500).end(),
    });
    expect(report.passed).toBe(true);
    expect(lines(report, 'undecided')).toEqual([
      'I2-NETWORK GET /once answered 500, but not when tried again in a fresh context',
    ]);
  });
});

describe('sound apps', () => {
  test('each kind of effect counts, and a handler with nothing to do is undecided', async () => {
    const other = await serve({ '/': html('<script>throw 1</script>') });
    const report = await explore({
      '/': html(`<input id="field" aria-label="Note" readonly><p id="clock"></p>
        <button onclick="localStorage.a = 1">Store</button>
        <button onclick="navigator.clipboard.writeText('a')">Copy</button>
        <button onclick="alert('Hello')">Greet</button>
        <button onclick="print()">Print</button>
        <button onclick="field.focus()">Focus</button>
        <button onclick="location.hash = 'a=1'">Mark</button>
        <button onclick="fetch('/ping')">Ping</button>
        <button onclick="window.open('${other}/')">Away</button>
        <button onclick="Object.assign(document.createElement('a'), { href: 'data:,a', download: 'a' }).click()">Export</button>
        <button onclick="if (window.last) field.value = last">Undo</button>
        <button role="tab" aria-selected="true" onclick="window.tab = 1">Current</button>
        <div onclick="event.stopPropagation()">A panel</div>
        <label><input type="checkbox"> Plain</label><details><summary>More</summary>Text</details>
        <script>setInterval(() => (clock.textContent = performance.now()), 50)</script>`),
      '/ping': '',
    });
    expect(lines(report)).toEqual([]);
    expect(lines(report, 'undecided')).toEqual([
      'EXT-EFFECT button "Undo" had no effect, and may have had nothing to do',
    ]);
    expect(report.metadata.controls).toEqual({ found: 14, operated: 14 });
  });

  test('an endless list ends, and the result does not depend on the jobs', async () => {
    const origin = await serve({
      '/': html(`<ul id="list"></ul><button onclick="more()">More</button><script>
        let count = 0;
        function more() {
          for (let n = 0; n < 20; n++) list.insertAdjacentHTML('beforeend',
            '<li>Tea ' + ++count + ' <button onclick="this.after(1)">Like</button></li>');
        }
        more();</script>`),
    });
    const options = { browser: shared.browser, explore: true };
    const report = await checkApp(origin, { ...options, jobs: 1 });
    expect(report.metadata).toMatchObject({ controls: { found: 2, operated: 2 }, notChecked: [] });
    expect(report.metadata.windows.length).toBeLessThan(6);
    const again = await checkApp(origin, { ...options, jobs: 3 });
    const outline = ({ results, metadata }) => [results, metadata.windows.map((w) => w.actionId)];
    expect(outline(again)).toEqual(outline(report));
  });

  test('rows count as one, though their labels and handlers name their records', async () => {
    const rows = ['Green tea', 'Black tea', 'Mate'].map(
      (name, id) => `<li><p>${name}</p><form onsubmit="this.after(0); return false">
        <input aria-label="Note on ${name}" value="None">
        <button type="button" onclick="this.after(${id})">Cancel<span class="unseen">noting ${name}</span></button></form></li>`,
    );
    const report = await explore({
      '/': html(`<style>.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden }</style>
        <ul>${rows.join('')}</ul>`),
    });
    expect(report.metadata).toMatchObject({ controls: { found: 2, operated: 2 }, notChecked: [] });
    expect(report.metadata.windows.map(({ actionId }) => actionId)).toContain(
      'click button "Cancel noting Green tea"',
    );
  });

  test('what may follow from a blocked host is undecided', async () => {
    const report = await explore(
      {
        '/': html(`<button>Menu</button><script src="https://cdn.example/menu.js"></script>
        <script>fetch('https://api.example/')</script>`),
      },
      { blockExternal: true },
    );
    expect(lines(report)).toEqual([]);
    expect(lines(report, 'undecided')).toEqual([
      expect.stringContaining('Failed to fetch'),
      expect.stringContaining('button "Menu"'),
    ]);
  });

  test('what a limit cuts off is listed, and leaves the check incomplete', async () => {
    const buttons = ['One', 'Two', 'Three'].map(
      (n) => `<button onclick="this.after('${n}')">${n}</button>`,
    );
    const report = await explore({ '/': html(buttons.join('')) }, { maxActions: 2 });
    expect(report.metadata.controls).toEqual({ found: 3, operated: 2 });
    expect(gaps(report)).toMatchObject({ '/ [button "Three"]': 'past the limit of 2 actions' });
    expect(toCheckReport(report).coverage.complete).toBe(false);
  });
});

describe('writes', () => {
  test('none reaches the server, each is listed, and waiting for one is no failure', async () => {
    const touched = [];
    const trap = (request, response) => response.end(String(touched.push(request.url)));
    const traps = ['/save', '/form', '/tab', '/beacon', '/worker', '/load', '/logout', '/gone'];
    const report = await explore({
      '/': html(`<script>fetch('/load', { method: 'POST' })</script>
        <p><button onclick="this.ariaBusy = true; fetch('/save', { method: 'PUT' }).then((r) => r.json())">Save</button></p>
        <form method="post" action="/form"><input type="email" name="mail" required><button>Join</button></form>
        <form method="post" action="/tab" target="_blank"><button>Preview</button></form>
        <p><button onclick="navigator.sendBeacon('/beacon')">Rate</button></p>
        <p><button onclick="new Worker('/w.js')">Sync</button></p>
        <p><button onclick="location = '/logout'">Bye</button></p>
        <nextjs-portal><button onclick="fetch('/gone')">Restart</button></nextjs-portal>
        <p><button onclick="fetch('/gone')">Delete account</button></p>
        <p><button onclick="confirm('Are you sure?') && fetch('/gone')">Tidy</button></p>`),
      '/w.js': `fetch('/worker', { method: 'POST' })`,
      ...Object.fromEntries(traps.map((path) => [path, trap])),
    });
    expect(touched).toEqual([]);
    expect(lines(report)).toEqual([]);
    const held = expect.stringContaining('held back');
    expect(gaps(report)).toEqual({
      '/ [button "Delete account"]': 'looks destructive',
      ...{ 'PUT /save': held, 'POST /form': held, 'POST /tab': held },
      ...{ 'POST /beacon': held, 'POST /worker': held, 'POST /load': held },
    });
  });

  test('a control that the settings name is operated, and its question answered', async () => {
    const report = await explore(
      {
        '/': html(`<button onclick="confirm('Are you sure?') && rows.drop()">Delete row</button>`),
      },
      { settings: { operate: ['Delete*'] } },
    );
    expect(lines(report)).toEqual(['I1-CONSOLE pageerror: ReferenceError: rows is not defined']);
  });

  test('a socket opens, but its messages are held back', async () => {
    const received = [];
    const origin = await serve(
      {
        '/': html(`<script>const socket = new WebSocket('ws://' + location.host + '/chat')</script>
          <button onclick="this.ariaBusy = true; socket.send('hello')">Send</button>`),
      },
      { onSocketData: (data) => received.push(data[0] & 0x0f) },
    );
    const report = await checkApp(origin, { browser: shared.browser, explore: true });
    const TEXT_FRAME = 1;
    expect(received).not.toContain(TEXT_FRAME);
    expect([report.passed, Object.keys(gaps(report))]).toEqual([true, ['SOCKET /chat']]);
  });

  test('with mutating they go through, between resets, and a wrong address fails', async () => {
    const cwd = temporaryFolder({
      log: '',
      'reset.cjs': "require('fs').appendFileSync('log', 'reset\\n')",
    });
    const report = await explore(
      {
        '/': html(`<form method="post" action="/join"><label>Email <input name="mail"></label>
          <label><input type="checkbox" name="terms" required> I agree</label><button>Join</button></form>
          <form method="post" action="/reveiw"><textarea name="text"></textarea><button>Review</button></form>`),
        '/join': async (request, response) => {
          appendFileSync(join(cwd, 'log'), `${await bodyOf(request)}\n`);
          response.writeHead(303, { location: '/' }).end();
        },
      },
      { cwd, mutating: true, reset: 'node reset.cjs' },
    );
    expect(findings(report)).toMatchObject([
      { message: 'POST /reveiw answered 404', steps: ['open /', 'click button "Review"'] },
    ]);
    expect(readFileSync(join(cwd, 'log'), 'utf8')).toMatch(
      /^reset\n(?:mail=ada%40mail.example&terms=on\n(?:reset\n)+)+$/,
    );
  });

  test('a posted form whose page comes back without a sign of it is undecided', async () => {
    const report = await explore(
      { '/': html('<form method="post"><input name="note"><button>Save</button></form>') },
      { mutating: true, reset: 'exit 0' },
    );
    expect(lines(report, 'undecided')).toEqual([
      'EXT-EFFECT button "Save" sent its form, and the same page came back with no sign of it',
    ]);
  });

  test('mutating refuses a host that is not confirmed, before it does anything', async () => {
    const options = {
      explore: true,
      mutating: true,
      reset: 'exit 1',
      confirmHosts: ['other.example'],
    };
    await expect(
      checkApp('https://shop.example', { ...options, browser: shared.browser }),
    ).rejects.toMatchObject({
      hint: expect.stringContaining('--confirm-host shop.example'),
    });
  });
});

test('the drafted actions pass, and fail once a form no longer saves', async () => {
  const page = (send) =>
    html(`<button onclick="note.hidden = false">New</button>
      <form id="note" hidden onsubmit="${send}; return false"><input aria-label="Title"><button>Save</button></form>`);
  const routes = { '/': page("fetch('/notes/7', { method: 'PUT' })"), '/notes/7': '' };
  const origin = await serve(routes);
  const options = { browser: shared.browser };
  const draft = await draftFromApp(origin, { ...options, explore: true });
  const written = abridgeMatrix(draft.matrix);
  expect(written.routes[0].actions).toContainEqual({
    id: 'click-button-save',
    locator: { kind: 'role', value: 'button', name: 'Save' },
    safety: 'mutating',
    setupActionIds: ['fill-textbox-title'],
  });
  const run = { ...options, matrix: parseMatrix(written), mutating: true, reset: 'exit 0' };
  expect(lines(await checkApp(origin, run))).toEqual([]);
  routes['/'] = page('');
  expect(lines(await checkApp(origin, run))).toEqual([
    'I2-NETWORK required request was never made: PUT /notes/*',
  ]);
});
