import { html } from './browser.js';

const script = (type, value, attributes = '') =>
  `<script type="markless/${type}" ${attributes}>${JSON.stringify(value)}</script>`;
const click = (hostNodeId) => [{ hostNodeId, eventName: 'click', symbolIds: ['s'] }];

/**
 * A page as a Markless server sends it: a container, and a streamed arm after it. Its channel
 * answers with an element's `data-kind`, and lists `window.boundaries`.
 */
export function marklessPage({ armKind = 'inline-resumer', body = '', boot = '' } = {}) {
  const view = {
    locators: [{ hostNodeId: 'h0', index: 1, tagName: 'button' }],
    events: click('h0'),
    asyncBoundaries: [{ id: 'feed', startAnchor: { index: 0 }, endAnchor: { index: 1 } }],
  };
  const arm = [0, { locators: [{ hostNodeId: 'h1', index: 1 }], events: click('h1') }];
  return html(`
    <div data-async-container>
      <button id="count" data-kind="inline-resumer">Count</button>
      <!--markless:async:feed--><p><button id="row" data-kind="${armKind}">Row</button></p><!--/markless:async:feed-->
      ${script('view', view)}
    </div>
    ${script('arm', arm, 'data-boundary="feed"')}
    ${body}
    <script>
      const boundaries = [];
      const boundary = (status) =>
        boundaries.push({ boundaryId: 'feed', readIndex: 0, status, runVersion: 1, pendingSince: Date.now() });
      window.__MARKLESS_DEBUG__ = {
        version: 1,
        containers: [{ boundaries }],
        explainInteraction: (element) => ({ kind: element.dataset.kind ?? 'none' }),
      };
      document.addEventListener('click', () => {});
      ${boot}
    </script>`);
}
