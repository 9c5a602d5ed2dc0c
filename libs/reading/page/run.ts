import type { Element } from './element.js';

/** Text between two tags, with its white space collapsed. A class for the reason that `Element` gives. */
export class Run {
  constructor(
    readonly text: string,
    readonly element: Element,
    readonly sourceStart: number,
    readonly sourceEnd: number,
    /** What parts it from the run before. */
    readonly gap: 'none' | 'space' | 'line',
    /** Depth of the innermost element that holds both runs: the smaller, the less they belong together. */
    readonly gapDepth: number,
  ) {}
}
