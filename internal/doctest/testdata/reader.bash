# Bash reads this before each of the manual's commands.
set -eo pipefail

# These two cannot run inside the suite, so a function stands in for each.
is_a_script() { [[ -x $1 ]] && bash -n "$1"; }

.ci/run() {
  is_a_script .ci/run
  for step; do grep -q "^$step()" .ci/run; done
}

.ci/check-release() { is_a_script .ci/check-release; }
