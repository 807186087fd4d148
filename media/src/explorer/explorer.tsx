import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { RepresentativeView } from '../../../server/src/protocol/index.ts';
import type { ExplorerState } from '../../../server/src/protocol/webview-messages.ts';
import { sendRequest } from '../common/host.ts';
import { SearchBox } from '../common/search-box.tsx';
import type { Camera } from './camera.ts';
import { Canvas } from './canvas.tsx';
import { ClusterDifferences, DocumentDifferences } from './differences.tsx';
import { Header } from './header.tsx';
import { Legend } from './legend.tsx';
import { Members } from './members.tsx';
import { NodeDetails } from './node-details.tsx';
import { SearchResults } from './search-results.tsx';
import { DetailSlider, ViewButtons } from './toolbar.tsx';
import { useSearch } from './use-search.ts';
import { useTree } from './use-tree.ts';
import { Variants } from './variants.tsx';
import type { ViewNode } from './view-nodes.ts';

export function Explorer({ view, selection, document }: ExplorerState & { view: RepresentativeView }): VNode {
  const { cluster, overlay } = view;
  const tree = useTree(view);
  const search = useSearch(cluster.id, tree);
  const cameraRef = useRef<Camera>(null);
  // The search results and the selected node are inserted at the top of the pane.
  const detailsRef = useRef<HTMLElement>(null);
  useLayoutEffect(() => detailsRef.current!.scrollTo(0, 0), [tree.selectedNode?.id, search.query]);

  const activateNode = (node: ViewNode): void => {
    tree.selectNode(node);
    if (overlay?.type === 'document') sendRequest({ type: 'locate', nodeId: node.id });
  };
  const differenceProps = { view, nodes: tree.nodes, onActivate: activateNode };

  return (
    <main class="explorer">
      <Header view={view} isPinned={selection.isPinned ?? false} />
      <section class="tree-pane" aria-label="Tree">
        <div class="toolbar">
          <SearchBox
            label="Find a name"
            value={search.query}
            status={search.status}
            onChange={search.setQuery}
            onSubmit={search.selectNextMatch}
          />
          <DetailSlider tree={tree} cameraRef={cameraRef} />
        </div>
        <Canvas
          view={view}
          tree={tree}
          matchedNodes={search.matchedNodes}
          cameraRef={cameraRef}
          onActivate={activateNode}
        />
        <div class="footer">
          <Legend view={view} layout={tree.layout} />
          <ViewButtons tree={tree} cameraRef={cameraRef} />
        </div>
      </section>
      <aside ref={detailsRef} class="details" aria-label="Details">
        {search.results && search.results.total > 0 && <SearchResults clusterId={cluster.id} {...search.results} />}
        {tree.selectedNode && (
          <NodeDetails
            key={tree.selectedNode.id}
            cluster={cluster}
            node={tree.selectedNode}
            onClose={() => tree.selectNode(undefined)}
          />
        )}
        {overlay?.type === 'cluster' && <ClusterDifferences overlay={overlay} {...differenceProps} />}
        {document && <DocumentDifferences document={document} {...differenceProps} />}
        <Members view={view} />
        {!view.kind && <Variants kindId={cluster.id} />}
        {!overlay && !document && !selection.isPinned && (
          <p class="hint muted">Open an XML file to compare it with its representative.</p>
        )}
      </aside>
    </main>
  );
}
