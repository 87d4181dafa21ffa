const body = document.querySelector("tbody");
const headings = [...document.querySelectorAll("th")];

document.querySelector("input").addEventListener("input", ({ target }) => {
  for (const row of body.rows) row.hidden = !row.textContent.toLowerCase().includes(target.value.toLowerCase());
});

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const value = (row) => row.cells[column].dataset.value ?? row.cells[column].textContent;
    const { compare } = new Intl.Collator("en", { numeric: true });
    body.append(...[...body.rows].sort((a, b) => sign * compare(value(a), value(b))));
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  });
});
