import { useQueries, useQuery } from "@tanstack/react-query";
import { enteredQuery, fileQuery } from "../../api/processes";
import { elementsOf } from "../../canvas/elements";

const namesIn = (xml: string) => new Map(elementsOf(xml).map(({ id, name }) => [id, name]));

/** The name that an instance's files give an element; or its id, where they give none or several. */
export function useElementNames(instanceId: number) {
  const { data: processes = [] } = useQuery(enteredQuery(instanceId));
  const files = useQueries({
    queries: processes.map(({ process, version }) => ({
      ...fileQuery(process, version),
      select: namesIn,
    })),
  });
  return (element: string, process?: string) => {
    const among = files.filter((_, i) => !process || processes[i]?.process === process);
    const [name, ...others] = new Set(among.flatMap(({ data }) => data?.get(element) ?? []));
    return name && others.length === 0 ? name : element;
  };
}
