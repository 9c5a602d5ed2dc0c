export type Options = [value: string, name: string][];

export function OptionList({ options }: { options: Options }) {
  return options.map(([value, name]) => (
    <option key={value} value={value}>
      {name}
    </option>
  ));
}
