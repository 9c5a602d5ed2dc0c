/** The second half of a double click would land on whatever the first has put under the pointer. */
export function ignoreSecondClicks(): void {
  function ignore(event: MouseEvent) {
    const control = (event.target as Element).closest('button, a');
    if (event.detail < 2 || !control || control.closest('.pager')) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener('click', ignore, { capture: true });
}
