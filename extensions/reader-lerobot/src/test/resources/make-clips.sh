#!/usr/bin/env bash
# Writes the clips that the tests of checking put into datasets. Needs ffmpeg on the PATH.
set -euo pipefail
mkdir -p "$(dirname "${BASH_SOURCE[0]}")/clips"
cd "$(dirname "${BASH_SOURCE[0]}")/clips"

clip() { ffmpeg -v error -y -f lavfi -i "color=gray:size=$2:rate=$3" -frames:v "$4" -c:v libx264 -bitexact "${@:5}" "$1"; }

clip four.mp4 64x64 10 4
clip twelve.mp4 64x64 10 12
clip wide.mp4 96x64 10 15
clip fast.mp4 64x64 12 18
clip twice-as-fast.mp4 64x64 20 30
clip late.mp4 64x64 10 15 -output_ts_offset 0.1
