# From boost.csv and boost-rivals.csv: the bonus at which a hero point gains as much success as each rival.
# It is read off straight lines between the bonuses played. The interval treats the two gains as independent,
# which makes it a little wide, since they met the same dice.

FNR == 1 {
  count = split_csv($0, names)
  if (NR == 1) print "variant,bonus,bonus_low,bonus_high"
  next
}

{
  split_csv($0, cells)
  for (i = 1; i <= count; i++) row[names[i]] = cells[i]
  level = row["case"]
  reach = row["success_gain_high"] - row["success_gain"]
}

row["system"] == "hero-points" {
  bonus[level, ++played[level]] = row["systems.hero-points.bonus"]
  gain[level, played[level]] = row["success_gain"]
}

row["system"] ~ /^action-/ {
  target = row["success_gain"]
  reach *= sqrt(2)
  print row["variant"] "," crossing(target) "," crossing(target - reach) "," crossing(target + reach)
}

function crossing(height,    at, share) {
  for (at = 2; at <= played[level]; at++) {
    if (gain[level, at] + 0 < height + 0) continue
    share = (height - gain[level, at - 1]) / (gain[level, at] - gain[level, at - 1])
    return sprintf("%.2f", bonus[level, at - 1] + share * (bonus[level, at] - bonus[level, at - 1]))
  }
}
