import { type Element, lineage } from '#reading/page';
import { placeOf, type Step, stepsOf } from './steps.js';

// Tuned by teaching on the corpus, as are the costs in `generate.ts`.
const OWN_STEPS = 3;
const ANCHORS = 6;
const PLACES = 5;
const STEP_COST = 0.5;

/** A selector, and the names that it rests on: two paths that share one break together. */
export interface Path extends Step {
  parts: string[];
}

function joined(steps: Step[], combinator: string): Path {
  const parts = steps.map(({ css }) => css);
  const worst = Math.max(...steps.map(({ cost }) => cost));
  const mean = steps.reduce((sum, { cost }) => sum + cost, 0) / steps.length;
  return { css: parts.join(combinator), cost: (worst + mean) / 2 + STEP_COST * (steps.length - 1), parts };
}

/** Selectors that reach an element: by its own names, under an ancestor's, and by place. */
export function pathsTo(element: Element, title: Element | undefined): Path[] {
  const own = stepsOf(element).slice(0, OWN_STEPS);
  const ancestors = lineage(element).slice(1);
  const anchors = ancestors
    .flatMap((ancestor, height) =>
      stepsOf(ancestor)
        .slice(0, 2)
        .map((step) => ({ ...step, cost: step.cost + height / 10 })),
    )
    .sort((first, second) => first.cost - second.cost)
    .slice(0, ANCHORS);

  const places = [placeOf(element)];
  const byPlace = ancestors.slice(0, PLACES).flatMap((ancestor) => {
    const path = joined([...stepsOf(ancestor).slice(0, 1), ...places], ' > ');
    places.unshift(placeOf(ancestor));
    return path;
  });
  const heading = title?.tagName === 'h1' && title.index < element.index ? title : undefined;
  const branch = lineage(element).find(({ parent }) => parent === heading?.parent);
  const afterTitle = branch ? [{ css: branch === element ? 'h1 ~' : 'h1 ~ *', cost: 2.5 }] : [];

  return [
    ...own.map((step) => joined([step], '')),
    ...own.flatMap((step) => [...anchors, ...afterTitle].map((anchor) => joined([anchor, step], ' '))),
    ...byPlace,
  ];
}
