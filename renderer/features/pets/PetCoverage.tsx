import type { ReactElement } from 'react';
import { useAnalysis } from '../../scope/analysis.ts';
import { shortId } from '../../scope/pet.ts';
import { CoverageFrame, Tally } from '../../views/run/CoverageFrame.tsx';

export function PetCoverage(): ReactElement {
  const pet = useAnalysis((analysis) => analysis.pet);
  const ids = (pet?.modules ?? [])
    .filter(({ name }) => pet?.program.owned.includes(name) || pet?.program.wild.includes(name))
    .flatMap(({ behaviors }) => behaviors.map(({ id }) => id));
  return (
    <CoverageFrame>
      {(coverage, share) => (
        <Tally title="Time in behaviors" keys={ids} counts={coverage.nodes} describe={share}>
          {shortId}
        </Tally>
      )}
    </CoverageFrame>
  );
}
