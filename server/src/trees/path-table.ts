import type { Name } from '../xml/names.ts';
import type { FlatTree } from './flat-tree.ts';

/** Interns paths as consecutive integers from 0, so that a parent precedes its children. The parent of a root is -1. */
export class PathTable {
  readonly names: Name[] = [];
  readonly parents: number[] = [];
  /** Both are indexed by `parent + 1`. A parent with one child needs no map. */
  private readonly firstChildren: number[] = [-1];
  private readonly otherChildren: (Map<Name, number> | undefined)[] = [undefined];

  get size(): number {
    return this.names.length;
  }

  /** Returns the path that extends `parent` by `name`, or undefined if it is not in the table. */
  find(parent: number, name: Name): number | undefined {
    const firstChild = this.firstChildren[parent + 1];
    return firstChild >= 0 && this.names[firstChild] === name ? firstChild : this.otherChildren[parent + 1]?.get(name);
  }

  /** Returns the path of each node of a tree, or undefined for a path that is not in the table. */
  findAll({ names, parents }: FlatTree): (number | undefined)[] {
    const paths = new Array<number | undefined>(names.length);
    for (let node = 0; node < names.length; node++) {
      const parent = parents[node] < 0 ? -1 : paths[parents[node]];
      paths[node] = parent === undefined ? undefined : this.find(parent, names[node]);
    }
    return paths;
  }

  /** Returns the path that extends `parent` by `name`, adding it if it is new. */
  add(parent: number, name: Name): number {
    return this.find(parent, name) ?? this.appendPath(parent, name);
  }

  /** Returns the path of each node of a tree, adding those that are new. */
  addAll({ names, parents }: FlatTree): number[] {
    const paths = new Array<number>(names.length);
    for (let node = 0; node < names.length; node++)
      paths[node] = this.add(parents[node] < 0 ? -1 : paths[parents[node]], names[node]);
    return paths;
  }

  private appendPath(parent: number, name: Name): number {
    const path = this.names.push(name) - 1;
    this.parents.push(parent);
    this.firstChildren.push(-1);
    this.otherChildren.push(undefined);
    if (this.firstChildren[parent + 1] < 0) this.firstChildren[parent + 1] = path;
    else (this.otherChildren[parent + 1] ??= new Map()).set(name, path);
    return path;
  }
}
