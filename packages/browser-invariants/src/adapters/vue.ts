import type { FoundBoundary, FrameworkAdapter } from './adapter.js';

interface VNode {
  el?: Node | null;
  children?: unknown;
  component?: { subTree?: VNode } | null;
  suspense?: { pendingBranch: VNode | null; activeBranch: VNode | null } | null;
}

/** Vue's handlers are real listeners, so only its roots and Suspense need explaining. */
export function vue(): FrameworkAdapter {
  return {
    isRoot: (element) => '__vue_app__' in element,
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
