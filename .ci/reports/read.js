// Reads a report or a chart as a person would: the words, and each mark's place against the ticks of its axis.
(() => {
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const number = (text) => parseFloat(text.replace("−", "-"));
  const hover = (element) => element.querySelector("title").textContent.split("\n");

  // Turns a coordinate into a value, and says how much one pixel is worth.
  const ruler = (panel, side) => {
    const ticks = all(panel, `text.${side}`).map((tick) => [+tick.getAttribute(side), number(tick.textContent)]);
    const [[from, low], [to, high]] = [ticks[0], ticks.at(-1)];
    const slope = (high - low) / (to - from);
    return (place) => ({ value: low + (place - from) * slope, pixel: Math.abs(slope) });
  };
  const numbers = (shape) => shape.getAttribute("d").match(/-?[\d.]+/g).map(Number);

  const bars = (panel) =>
    all(panel, ".row:has(.bar)").map((row) => ({
      says: hover(row)[0],
      printed: row.querySelector(".value").textContent,
      drawn: ruler(panel, "x")(numbers(row.querySelector(".bar"))[2]),
    }));

  const stops = (panel) => {
    const lines = all(panel, ".line").reverse().map((line) => [...line.points]);
    const columns = all(panel, ".columns").flatMap(numbers);
    return all(panel, ".spot:has(title)").flatMap((spot, index) => {
      const [stop, ...figures] = hover(spot);
      const { x, width } = spot.getBBox();
      const points = lines.flatMap((line) => line.filter((point) => point.x > x - 0.2 && point.x < x + width + 0.2));
      const heights = columns.length ? [columns[5 * index + 2]] : points.map((point) => point.y);
      return figures.map((says, line) => ({ stop, says, drawn: ruler(panel, "y")(heights[line]) }));
    });
  };

  const cells = (panel) => all(panel, ".cell").map((cell) => ({ says: hover(cell)[0] }));

  const strays = (svg) => {
    const frame = box(svg);
    const outside = ({ left, right, top, bottom }) =>
      left < frame.left - 1 || right > frame.right + 1 || top < frame.top - 1 || bottom > frame.bottom + 1;
    return all(svg, "text").filter((text) => outside(box(text)));
  };

  const root = document.documentElement;
  const size = (text) => parseFloat(getComputedStyle(text).fontSize) * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b);
  return {
    broken: all(document, "parsererror").length > 0,
    sideways: root.scrollWidth - root.clientWidth,
    smallest: Math.min(...all(document, "text").map(size)),
    clipped: all(document, "svg").flatMap(strays).map((text) => text.textContent),
    tables: all(document, "table").map((table) => [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent))),
    marks: all(document, ".panel").flatMap((panel) =>
      [...bars(panel), ...stops(panel), ...cells(panel)].map((mark) => ({
        ...mark,
        ...panel.dataset,
        figure: panel.closest("figure")?.id,
      })),
    ),
  };
})();
