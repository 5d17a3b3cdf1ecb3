# Shared by regenerate and retune: finds the program, makes a scratch folder, and moves to results/studies.
export LC_ALL=C
studies=$(cd "$(dirname "$0")" && pwd)

if [ -z "${POINTLAB:-}" ]; then
  (cd "$studies/../.." && cargo build --release --locked)
  POINTLAB=${CARGO_TARGET_DIR:-$studies/../../target}/release/pointlab
fi
case $POINTLAB in /*) ;; */*) POINTLAB=$PWD/$POINTLAB ;; esac

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$studies"
