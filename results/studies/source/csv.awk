# Splits a line of CSV into `cells`, and returns how many there are.
function split_csv(line, cells,    parts, total, count, i, open) {
  total = split(line, parts, ",")
  for (i = 1; i <= total; i++) {
    if (open) cells[count] = cells[count] "," parts[i]
    else cells[++count] = parts[i]
    open = (open + gsub(/"/, "", cells[count])) % 2
  }
  return count
}
