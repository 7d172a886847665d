#!/usr/bin/env bash
# Writes the videos folder, and what ffprobe says of it. Needs ffmpeg and ffprobe on the PATH.
set -euo pipefail
cd "$(dirname "$0")/videos"

run() { ffmpeg -v error -y "$@"; }
picture() { echo "-f lavfi -i color=gray:size=48x32:rate=$1:duration=$2"; }
sound='-f lavfi -i anullsrc=r=8000:cl=mono:d=2'
h264='-c:v libx264 -g 10 -bf 2 -b_strategy 0 -pix_fmt yuv420p -bsf:v filter_units=remove_types=6'

# shellcheck disable=SC2046,SC2086 # The variables are lists of words.
{
  run $(picture 30 1) $h264 moov-last.mp4
  run $(picture 30000/1001 1) $h264 -movflags faststart moov-first.mp4
  run $sound $(picture 10 1) -map 0 -map 1 $h264 audio-first.mov
  run $sound audio-only.mp4
  run $(picture 10 1) $h264 -use_editlist 0 no-edit-list.m4v
  run -ss 0.5 -i moov-last.mp4 -c copy trimmed.mp4
  run -itsoffset 2 -i moov-last.mp4 -c copy delayed.mp4
  run -display_rotation 90 -i moov-last.mp4 -c copy rotated.mp4
  run $(picture 10 2) -vf "select='lt(n,5)+not(mod(n,3))'" -fps_mode vfr $h264 -bf 0 variable-rate.mp4
  run $(picture 10 2) -vf "select='lt(n,5)+not(mod(n,3))'" -fps_mode vfr $h264 variable-rate-reordered.mp4
  run $(picture 10 4) $h264 -video_track_timescale 1000000000 version-1.mp4
  run $(picture 10 1) -vf setsar=2 $h264 wide-pixels.mp4
  run $sound $(picture 10 3) -map 0 -map 1 $h264 -movflags frag_keyframe+empty_moov fragmented.mp4
  run $(picture 10 3) $h264 -movflags frag_keyframe fragmented-after-moov.mp4
  run $(picture 10 3) $h264 -movflags frag_keyframe+delay_moov fragmented-with-edit.mp4
  run $(picture 10 1) -c:v libaom-av1 av1.mp4
  run $(picture 10 1) -c:v libx265 -x265-params log-level=none:info=0 hevc.mp4
  run $(picture 10 1) -c:v libvpx-vp9 vp9.mp4
  run $(picture 10 1) -c:v mpeg4 mpeg4.mp4
  run $(picture 10 0.3) -c:v mjpeg mjpeg.mp4
  run $(picture 10 1) $h264 other.mkv
}

for file in *.mp4 *.mov *.m4v; do
  ffprobe -v error -select_streams v:0 -count_frames -of default=noprint_wrappers=1 \
    -show_entries stream=codec_name,width,height,avg_frame_rate,duration,nb_read_frames:stream_side_data=rotation "$file" |
    xargs -r echo "file=$file"
done >../ffprobe.txt

for file in *.mp4 *.mov *.m4v; do
  ffprobe -v error -select_streams v:0 -of default=noprint_wrappers=1:nokey=1 -show_entries frame=pts_time "$file" |
    xargs -r echo "$file"
done >../ffprobe-times.txt
