/** The task to open after this one: the next in line, and then those that were skipped. */
export function taskAfter<T extends { id: number }>(queue: T[], id: number): T | undefined {
  const position = queue.findIndex((task) => task.id === id);
  return queue[position + 1] ?? queue.find((task) => task.id !== id);
}
