import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Icon } from './controls.tsx';

interface Props {
  label: string;
  value: string;
  /** Text after the input, such as a match count. */
  status?: string;
  onChange(value: string): void;
  onSubmit?(isReversed: boolean): void;
}

/** A text input that Ctrl+F focuses and Escape clears. */
export function SearchBox({ label, value, status, onChange, onSubmit }: Props): VNode {
  const inputRef = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const handleFindShortcut = ({ key, ctrlKey, metaKey }: KeyboardEvent): void => {
      if (key === 'f' && (ctrlKey || metaKey)) inputRef.current?.focus();
    };
    addEventListener('keydown', handleFindShortcut);
    return () => removeEventListener('keydown', handleFindShortcut);
  }, []);
  const handleKeyDown = ({ key, shiftKey }: KeyboardEvent): void => {
    if (key === 'Escape') onChange('');
    if (key === 'Enter') onSubmit?.(shiftKey);
  };
  return (
    <label class="search">
      <Icon name="search" />
      <input
        ref={inputRef}
        type="text"
        placeholder={label}
        aria-label={label}
        spellcheck={false}
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
        onKeyDown={handleKeyDown}
      />
      <span class="search-status" role="status">
        {status}
      </span>
    </label>
  );
}
