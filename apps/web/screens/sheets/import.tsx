import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { Link } from 'wouter';
import type { ImportProgress } from '#features/catalogue';
import { api } from '../../api/api.js';
import { useWrite } from '../../api/queries.js';
import type { ImportResult } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import type { Options } from '../../ui/fields.js';
import { Choice } from '../../ui/filters.js';
import { Card } from '../../ui/layout.js';
import { ErrorNote } from '../../ui/states.js';
import { type Mapped, Mapping } from './mapping.js';
import { Outcome } from './outcome.js';

const DECIMALS: Options = [
  ['', 'Decimals: as the file suggests'],
  ['point', 'Decimal point: 1,234.50'],
  ['comma', 'Decimal comma: 1.234,50'],
];

function Working({ label, progress }: { label: string; progress: ImportProgress | null }) {
  return (
    <div className="field" role="status">
      <p className="muted">
        {label} {progress && `${progress.done.toLocaleString()} of ${progress.total.toLocaleString()}`}
      </p>
      <progress aria-label={label} value={progress?.done ?? 0} max={progress?.total || 1} />
    </div>
  );
}

const changesIn = ({ created, updated, products }: ImportResult) =>
  created + updated + products.created + products.updated;

export function Import({ file }: { file: File }) {
  const list = useList();
  const [mapping, setMapping] = useState<Mapped>({});
  const [decimal, setDecimal] = useState('');
  const [progress, setProgress] = useState<ImportProgress | null>(null);
  const [columns, setColumns] = useState<ImportResult['columns']>([]);

  function send(dryRun: boolean, signal?: AbortSignal) {
    setProgress(null);
    const options = {
      dryRun,
      mapping: JSON.stringify(mapping),
      decimal: (decimal as 'point' | 'comma') || null,
    };
    return api.importSheet(list.id, file, options, setProgress, signal);
  }
  const trial = useQuery({
    queryKey: ['dry run', useId(), mapping, decimal],
    async queryFn({ signal }) {
      const result = await send(true, signal);
      // Kept apart, so that a mapping which is refused can still be undone.
      setColumns(result.columns);
      return result;
    },
    placeholderData: keepPreviousData,
    staleTime: 'static',
    refetchInterval: false,
    gcTime: 0,
  });
  const real = useWrite<void, ImportResult>(() => send(false));

  if (real.data)
    return (
      <Card
        title={`Imported ${file.name}`}
        actions={
          <Link href="/" className="button primary">
            See the overview
          </Link>
        }
      >
        <Outcome result={real.data} />
      </Card>
    );

  const isBusy = trial.isFetching || real.isPending;
  const isReady = !isBusy && trial.isSuccess && changesIn(trial.data) > 0;
  return (
    <div className="halves">
      <Card title="Columns" about="Say what each one holds.">
        <fieldset disabled={real.isPending}>
          <Mapping columns={columns} mapping={mapping} onChange={setMapping} />
          <Choice label="Decimals" value={decimal} options={DECIMALS} onChange={setDecimal} />
        </fieldset>
      </Card>
      <Card title="Dry run" about="What the import would do. Nothing is saved yet.">
        {trial.data && <Outcome result={trial.data} />}
        <ErrorNote error={trial.error ?? real.error} />
        {isBusy && (
          <Working label={real.isPending ? 'Importing…' : 'Reading the file…'} progress={progress} />
        )}
        <div className="actions">
          <button
            type="button"
            className="primary"
            aria-disabled={!isReady}
            onClick={isReady ? () => real.mutate() : undefined}
          >
            Import
          </button>
          {!isBusy && trial.isSuccess && !isReady && (
            <span className="muted">There is nothing to add or change.</span>
          )}
        </div>
      </Card>
    </div>
  );
}
