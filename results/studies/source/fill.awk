# Fills in a page from the CSV files in data/. A figure is RUN/VARIANT/COLUMN; in place of a variant, `least TEXT`
# or `most TEXT` picks by success_gain among those that start with TEXT.
#
#   [[FIGURE]]                the figure with its 95% interval
#   {{FIGURE}}                its size alone, rounded for prose
#   !each A, B: LINE          the line once for each item, which replaces @
#   !claim FIGURE > FIGURE    prints nothing, and fails unless the first is clearly higher. Either may be a number
#   !claim FIGURE >= FIGURE   the same, but fails only if the first is clearly lower
#   !commands HEADING         the commands under that heading of runs.txt

FNR == 1 { print "<!-- Made from " FILENAME " by regenerate. Edit that file, not this one. -->" }
{ expand($0) }
END { exit failed }

function expand(line,    colon, items, count, i, copy) {
  if (line ~ /^!each /) {
    colon = index(line, ": ")
    count = split(substr(line, 7, colon - 7), items, ", ")
    for (i = 1; i <= count; i++) {
      copy = substr(line, colon + 2)
      gsub(/@/, items[i], copy)
      expand(copy)
    }
  }
  else if (line ~ /^!claim /) claim(substr(line, 8))
  else if (line ~ /^!commands /) commands(substr(line, 11))
  else print fill(line)
}

function fill(line,    done, figure) {
  while (match(line, /\[\[[^]]+\]\]|\{\{[^}]+\}\}/)) {
    done = done substr(line, 1, RSTART - 1)
    figure = substr(line, RSTART, RLENGTH)
    line = substr(line, RSTART + RLENGTH)
    read(substr(figure, 3, length(figure) - 4))
    if (value == "") done = done "n/a"
    else if (column == "variant") done = done setting(value)
    else done = done (figure ~ /^\[/ ? with_interval() : rounded())
  }
  return done line
}

function claim(text,    sides, first_low, first_high) {
  split(text, sides, / >=? /)
  read(sides[1])
  first_low = low + 0
  first_high = high + 0
  read(sides[2])
  if (text ~ / >= / ? first_high < low + 0 : first_low <= high + 0) fail("no longer true: " text)
}

function commands(heading,    line, inside, words) {
  while ((getline line < "source/runs.txt") > 0) {
    if (line ~ /^#/) inside = line == "# " heading
    else if (inside && split(line, words, " ")) {
      sub(/^[^ ]+ +[^ ]+ +[^ ]+ +/, "", line)
      print "pointlab " line " --trials " words[2] "  # " words[1]
    }
  }
  close("source/runs.txt")
}

# Sets column, value, low and high.
function read(figure,    parts, run, row) {
  if (split(figure, parts, "/") == 1) return value = low = high = figure
  run = parts[1]
  column = parts[3]
  if (!(run in rows)) load(run)
  row = find(run, parts[2])
  if (!((run, row, column) in cell)) fail("no such figure: " figure)
  value = cell[run, row, column]
  low = cell[run, row, column "_low"]
  high = cell[run, row, column "_high"]
}

function load(run,    file, line, names, cells, count, i, row) {
  file = "data/" run ".csv"
  if ((getline line < file) > 0) count = split_csv(line, names)
  while ((getline line < file) > 0) {
    split_csv(line, cells)
    rows[run] = ++row
    for (i = 1; i <= count; i++) {
      cell[run, row, names[i]] = cells[i]
      # One more column: the share of the foes' hit points that cancels each point in hand.
      if (names[i] ~ /^worth_foe_hp/ && cells[i] != "" && cell[run, row, "points_start"] > 0)
        cell[run, row, "hp_share" substr(names[i], 13)] = (cells[i] - 1) / cell[run, row, "points_start"]
    }
  }
  close(file)
}

function find(run, variant,    sign, row, best, score, best_score) {
  sign = sub(/^most ?/, "", variant) - sub(/^least ?/, "", variant)
  for (row = 1; row <= rows[run]; row++) {
    if (!sign && cell[run, row, "variant"] == variant) return row
    if (!sign || substr(cell[run, row, "variant"], 1, length(variant)) != variant) continue
    score = sign * cell[run, row, "success_gain"]
    if (!best || score > best_score) { best = row; best_score = score }
  }
  return best
}

function setting(variant) {
  sub(/^systems\.[^.]*\./, "", variant)
  return "`" variant "`"
}

function is_change() { return column ~ /gain|change/ }
function is_share() { return column ~ /_rate$|_share$/ }
function scaled(number) { return number * (is_change() || is_share() ? 100 : 1) }
function unit() { return is_share() ? "%" : column == "worth_foe_hp" ? "×" : "" }

function rounded(    size, places) {
  size = scaled(value < 0 ? -value : value)
  if (column == "worth_foe_hp") places = 2
  else if (column ~ /_rate$/) places = size > 99
  else places = column ~ /^points/ && size < 9.5
  return sprintf("%." places "f", size) unit()
}

function with_interval(    places, reach, sign) {
  if (low == "" || high == "") return "about " (column ~ /bonus/ ? "+" : "") rounded()
  reach = scaled(high - value > value - low ? high - value : value - low)
  places = column == "worth_foe_hp" || column == "gain_per_point" && reach < 0.05 ? 2 : 1
  sign = is_change() || column ~ /bonus/ ? "+" : ""
  # Rounded up, so that it never reads as 0.
  reach = int(reach * 10 ^ places + 0.999) / 10 ^ places
  return sprintf("%" sign "." places "f%s ±%." places "f", scaled(value), unit(), reach)
}

function fail(message) {
  print FILENAME ":" FNR ": " message > "/dev/stderr"
  failed = 1
}
