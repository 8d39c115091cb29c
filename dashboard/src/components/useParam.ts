import { useSearchParams } from "wouter";

/** A filter that lives in the URL, so that a link or a reload keeps it. "" when absent. */
export function useParam(name: string): [string, (value: string) => void] {
  const [params, setParams] = useSearchParams();
  function set(value: string) {
    const changed = new URLSearchParams(location.search);
    if (value === "") changed.delete(name);
    else changed.set(name, value);
    setParams(changed, { replace: true });
  }
  return [params.get(name) ?? "", set];
}
