// A square of cells with one stop for Tab, in which the arrow keys move.

/** @type {Record<string, [number, number] | undefined>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {(holder: HTMLElement, side: number, cells: HTMLElement[]) => void} */
export function layOut(holder, side, cells) {
  holder.style.setProperty("--side", String(side));
  holder.replaceChildren(...cells);
  /** @type {(stop: EventTarget | null) => void} */
  const stopAt = (stop) => cells.forEach((cell) => (cell.tabIndex = cell === stop ? 0 : -1));
  stopAt(cells[0]);
  cells.forEach((cell, index) => {
    cell.addEventListener("focus", () => stopAt(cell));
    cell.addEventListener("keydown", (event) => {
      const move = MOVES[event.key];
      if (!move || event.altKey) return;
      event.preventDefault();
      const [row, column] = [Math.floor(index / side) + move[0], (index % side) + move[1]];
      cells[clamp(row, 0, side - 1) * side + clamp(column, 0, side - 1)].focus();
    });
  });
}
