// The typed fields of every form.
import { type ReactNode, useId, useState } from 'react';
import type { Diagnostic, Field } from '../../link/answers.ts';

export interface InputProps {
  label: string;
  /** Empty if it is left out. */
  value: string;
  /** At every letter. */
  onChange: (value: string) => void;
  onDone?: () => void;
  /** What holds if it is left out. */
  fallback?: string;
  /** All that it can be. */
  choices?: string[];
  suggestions?: string[];
  isNumber?: boolean;
  isWrong?: boolean;
  isRequired?: boolean;
}

export function Input(props: InputProps): ReactNode {
  const { label, value, onChange, onDone, fallback = '', choices = [], suggestions = [] } = props;
  // The file may hold a tidied form of what is being typed.
  const [typed, setTyped] = useState<string | null>(null);
  const [hasLines] = useState(value.includes('\n'));
  const list = useId();
  const common = { 'aria-label': label, 'aria-invalid': props.isWrong, 'data-undoes': onDone ? '' : undefined };
  if (choices.length > 0) {
    const choose = (choice: string): void => {
      onChange(choice);
      onDone?.();
    };
    return (
      <select {...common} className={value ? '' : 'dim'} value={value} onChange={(event) => choose(event.target.value)}>
        {(!props.isRequired || !value) && <option value="">{fallback && `(${fallback})`}</option>}
        {[...new Set([...choices, value])].filter(Boolean).map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  const typing = {
    ...common,
    value: typed ?? value,
    placeholder: fallback || (props.isRequired ? 'required' : ''),
    spellCheck: false,
    onChange: ({ target }: { target: { value: string } }) => {
      setTyped(target.value);
      onChange(target.value);
    },
    onBlur: () => {
      setTyped(null);
      onDone?.();
    },
  };
  if (hasLines || value.includes('\n')) return <textarea {...typing} rows={5} />;
  return (
    <>
      <input {...typing} type="text" inputMode={props.isNumber ? 'decimal' : 'text'} list={list} autoComplete="off" />
      <datalist id={list}>
        {[...new Set(suggestions)].map((one) => (
          <option key={one} value={one} />
        ))}
      </datalist>
    </>
  );
}

export function Row({ takes, help, ...input }: InputProps & { takes?: string; help?: string }): ReactNode {
  return (
    <div className="field" title={help}>
      <span className={input.value ? '' : 'dim'}>{input.label}</span>
      <Input {...input} />
      {(takes || help) && (
        <small>
          {help} {takes && <i>{help ? `(${takes})` : takes}</i>}
        </small>
      )}
    </div>
  );
}

export function rangeText(range: Field['range']): string {
  if (!range || range[0] <= -1e6) return '';
  const [min, max] = range.map((limit) => Number(limit.toPrecision(6)));
  return range[1] >= 1e6 ? `from ${min}` : `${min} to ${max}`;
}

/** What a `Row` needs to know of a field that the host has described. */
export function describe({ name, type, default: fallback, help, choices, range }: Field) {
  const isNumber = type === 'number' || type === 'integer';
  return {
    label: name,
    fallback,
    help,
    isNumber,
    choices: type === 'bool' ? ['true', 'false'] : choices,
    takes: isNumber ? [type, rangeText(range)].filter(Boolean).join(', ') : '',
  };
}

export function Causes({ diagnostics = [] }: { diagnostics?: Diagnostic[] }): ReactNode {
  return [...new Map(diagnostics.map((one) => [one.cause, one])).values()].map(({ cause, severity }) => (
    <p key={cause} className={`cause ${severity}`}>
      {cause}
    </p>
  ));
}

export function Remove({ what, onClick }: { what: string; onClick: () => void }): ReactNode {
  return (
    <button type="button" className="plain" aria-label={`Remove ${what}`} title={`Remove ${what}`} onClick={onClick}>
      ×
    </button>
  );
}

/** A list that does something with what is picked, and then shows its label again. */
export function Picker({
  label,
  choices,
  onPick,
}: {
  label: string;
  choices: string[];
  onPick: (choice: string) => void;
}): ReactNode {
  return (
    <select className="picker" aria-label={label} value="" onChange={(event) => onPick(event.target.value)}>
      <option value="" hidden>
        {label}…
      </option>
      {choices.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}
