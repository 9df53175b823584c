import type { ResourceKey } from '../../../formats/pe/resources.ts';
import { fileOf, type Container } from './container.ts';

export interface ListedResource {
  type: ResourceKey;
  name: ResourceKey;
  language: ResourceKey;
  size: number;
  path: string;
}

export function listResources(container: Container): ListedResource[] {
  return container.resources.map((resource) => {
    const { type, name, language, bytes } = resource;
    return { type, name, language, size: bytes.length, path: fileOf(container, resource).name };
  });
}
