#!/usr/bin/env bash
# Writes the videos folder, in which frame i of 30 has the grey level 8 * i. Needs ffmpeg on the PATH.
# lerobot.mp4 is a copy of the video in reader-lerobot's cubes dataset.
set -euo pipefail
cd "$(dirname "$0")/videos"

run() { ffmpeg -v error -y "$@"; }
ramp="-f lavfi -i color=size=50x34:rate=30:duration=1,format=gray,geq=lum=8*N,format=rgb24"
h264='-c:v libx264 -qp 10 -g 10 -sc_threshold 0 -bf 3 -b_strategy 0 -pix_fmt yuv420p'
orange='-f lavfi -i color=0xE08020:size=50x34:rate=10:duration=0.1,format=rgb24'

# shellcheck disable=SC2086 # The variables are lists of words.
{
  run $ramp $h264 -movflags faststart h264.mp4
  run $ramp $h264 -g 8 -x264-params open-gop=1 open-gop.mp4
  run $ramp $h264 -use_editlist 0 no-edit-list.mp4
  run $ramp $h264 -movflags negative_cts_offsets negative-offsets.mp4
  run $ramp $h264 -movflags frag_keyframe+empty_moov fragmented.mp4
  run -f lavfi -i anullsrc=r=8000:cl=mono:d=2 $ramp -map 0 -map 1 $h264 audio-first.mov
  run -itsoffset 2.5 -i h264.mp4 -c copy delayed.mp4
  run -ss 0.5 -i h264.mp4 -c copy trimmed.mp4
  run -i h264.mp4 -c copy -output_ts_offset 7 -cluster_time_limit 100 h264.mkv
  run $ramp $h264 h264.avi
  run $ramp $h264 -aud 1 packets.h264
  run $ramp -c:v libx265 -x265-params log-level=none:info=0:keyint=8:qp=10:b-adapt=0 -pix_fmt yuv420p packets.hevc
  run $ramp -c:v libaom-av1 -crf 4 -g 10 -pix_fmt yuv420p packets.obu
  run $ramp -vf "select='lt(n,5)+not(mod(n,3))'" -fps_mode vfr $h264 -g 4 variable-rate.mp4
  run $ramp -c:v libaom-av1 -crf 4 -g 10 -pix_fmt yuv420p av1.mp4
  run $ramp -c:v libx265 -x265-params log-level=none:info=0:keyint=8:qp=10:b-adapt=0 -pix_fmt yuv420p hevc.mp4
  run $ramp -c:v libvpx-vp9 -lossless 1 -g 10 -pix_fmt yuv420p vp9.webm
  run $orange -vf scale=out_color_matrix=bt709 -colorspace bt709 $h264 orange-bt709.mp4
  run $orange -vf scale=out_range=full -color_range pc -c:v libaom-av1 -crf 4 -pix_fmt yuv420p orange-full-range.mp4
  run $orange -q:v 2 -update 1 orange.jpg
  run -f lavfi -i 'color=size=50x34:rate=10:duration=0.3,format=gray12le,geq=lum=mod(80*X+Y+N\,4096)' \
    -c:v libx265 -x265-params log-level=none:info=0:lossless=1 -g 2 -pix_fmt gray12le depth.mp4
}
