# From distributions.csv: the mean and standard deviation of the damage that the party takes, with 95% intervals.

{ split_csv($0, cell) }

cell[2] == "damage_taken" && cell[3] == "party" {
  variant = cell[1]
  if (!(variant in trials)) order[++variants] = variant
  trials[variant] += cell[6]
  for (power = 1; power <= 4; power++) sum[variant, power] += cell[6] * ((cell[4] + cell[5]) / 2) ^ power
}

END {
  print "variant,mean,mean_low,mean_high,deviation,deviation_low,deviation_high"
  for (i = 1; i <= variants; i++) {
    n = trials[order[i]]
    for (power = 1; power <= 4; power++) m[power] = sum[order[i], power] / n
    variance = m[2] - m[1] ^ 2
    fourth = m[4] - 4 * m[1] * m[3] + 6 * m[1] ^ 2 * m[2] - 3 * m[1] ^ 4
    mean = with_interval(m[1], sqrt(variance / n))
    # The delta method, which does not take the damage to be normal.
    deviation = with_interval(sqrt(variance), sqrt((fourth - variance ^ 2) / (4 * n * variance)))
    print order[i] "," mean "," deviation
  }
}

function with_interval(value, error) {
  return sprintf("%.3f,%.3f,%.3f", value, value - 1.96 * error, value + 1.96 * error)
}
