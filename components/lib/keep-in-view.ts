/**
 * A `ref` for the current item of a row that scrolls sideways, as tabs do on a phone. The page
 * itself stays where it is.
 */
export function keepInView(item: HTMLElement | null): void {
  const row = item?.parentElement;
  if (!item || !row) return;
  const own = item.getBoundingClientRect();
  const frame = row.getBoundingClientRect();
  if (own.left < frame.left || own.right > frame.right) {
    row.scrollLeft += own.left - frame.left - (frame.width - own.width) / 2;
  }
}
