# Joins the policies of a tuned sweep into one, whose rules each hold only in the variant that they were found for.

NR <= 2 { print }
NR == 2 { print "[policies.tuned]\nrules = [" }

# A variant's label, such as `# level-8: riders=true bonus=5`.
NR > 2 && /^# / && !/^# To play/ {
  where = substr($0, 3)
  sub(/^level-/, "level=", where)
  sub(/:/, "", where)
  gsub(/ /, " and ", where)
  gsub(/riders=true/, "riders", where)
  gsub(/riders=false/, "not riders", where)
  gsub(/=/, " == ", where)
}

/^  "/ {
  rule = substr($0, 4, length($0) - 5)
  at = index(rule, " if ")
  if (at) print "  \"" substr(rule, 1, at + 3) where " and (" substr(rule, at + 4) ")\","
  else print "  \"" rule " if " where "\","
}

END { print "]" }
