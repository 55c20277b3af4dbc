import type { FoundBoundary, FrameworkAdapter } from './adapter.js';

interface VNode {
  el?: Node | null;
  props?: Record<string, unknown> | null;
  children?: unknown;
  component?: { subTree?: VNode } | null;
  suspense?: { pendingBranch: VNode | null; activeBranch: VNode | null } | null;
}

/** Vue's handlers are real listeners, so only its roots, components and Suspense need explaining. */
export function vue(): FrameworkAdapter {
  return {
    isRoot: (element) => '__vue_app__' in element,
    componentListeners(element) {
      const find = (vnode?: VNode | null): unknown[] | undefined => {
        if (!vnode || typeof vnode !== 'object') return undefined;
        const { suspense, component, children, props, el } = vnode;
        if (component) {
          const listeners = Object.entries(props ?? {}).filter(([name]) => /^on[A-Z]/.test(name));
          return find(component.subTree)?.concat(listeners.flatMap(([, listener]) => listener));
        }
        if (el === element) return [];
        const inner = suspense
          ? [suspense.activeBranch]
          : Array.isArray(children)
            ? (children as VNode[])
            : [];
        return inner.reduce<unknown[] | undefined>((found, each) => found ?? find(each), undefined);
      };
      const root = document.querySelector('[data-v-app]') as { _vnode?: VNode } | null;
      return find(root?._vnode) ?? [];
    },
    boundaries(elements) {
      const found: FoundBoundary[] = [];
      const visit = (vnode: VNode | null | undefined): void => {
        if (!vnode || typeof vnode !== 'object') return;
        const { suspense, component, children } = vnode;
        if (suspense) {
          const shown = suspense.activeBranch?.el;
          found.push({
            boundaryId: `vue-suspense:${found.length}`,
            signal: 'Suspense',
            status: suspense.pendingBranch ? 'pending' : 'fulfilled',
            element: shown instanceof Element ? shown : (shown?.parentElement ?? undefined),
          });
          visit(suspense.activeBranch);
        } else if (component) visit(component.subTree);
        else if (Array.isArray(children)) (children as VNode[]).forEach(visit);
      };
      for (const element of elements) visit((element as { _vnode?: VNode })._vnode);
      return found;
    },
  };
}
