#!/bin/sh
# Usage: pins.sh PROGRAM
# Prints the hashes that pins.txt holds. See "Determinism" in docs/architecture.md.
set -eu
glacis=$1

pin() {
    hash=$("$glacis" run "$1" --seed "$2" --ticks "$3" --json | sed -n 's/^  "hash": "\(.*\)".*/\1/p')
    echo "$1 seed $2 tick $3 hash ${hash:?}"
}

sed -n 's/.*SIM_BEHAVIOR_VERSION = \([0-9]*\).*/behavior \1/p' sim/sim.h
pin tests/data/proving-ground.yaml 1 900
pin duel 1 3600
pin skirmish 1 5400
pin moon 2 5400
pin barrage 3 3600
pin dodgeball 4 1800
pin battle 5 2400
