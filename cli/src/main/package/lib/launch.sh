# shellcheck shell=bash
# Starts the JVM, for both the package and the launcher in the source tree.
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

# The JVM logs to standard output unless told otherwise, and that is for data. Java 24 warns of the codecs' native code.
jvm=('-Xlog:disable' '-Xlog:all=error:stderr' '-Xlog:cds*=off:stderr' -XX:+DisplayVMOutputToStderr
  --enable-native-access=ALL-UNNAMED
  -Dslf4j.provider=org.slf4j.nop.NOPServiceProvider -Dslf4j.internal.verbosity=ERROR)

fail() {
  echo "sluice: $1" >&2
  exit 1
}

command -v "$java" >/dev/null || fail "Java 17 or later is needed; install a JDK, or set JAVA_HOME"

terminal_width() {
  local size
  size=$(stty size 2>/dev/null </dev/tty) || true
  size=${size#* }
  echo $((size > 0 ? size : 80))
}

# Arrow needs java.nio opened. That slows the JVM's start, so it is done only if Arrow is in the given folder.
open_for_arrow() {
  local found=("$1"/arrow-memory-core-*.jar)
  if [[ -e ${found[0]} ]]; then
    jvm+=(--add-opens=java.base/java.nio=ALL-UNNAMED)
  fi
}

# Whether the command looks at metadata or a few rows, and so ends before the optimising compiler could help.
is_brief() {
  case " $* " in
    *' --where'*) return 1 ;;
    ' head '* | ' inspect '* | ' plugins '* | *' --help '* | ' --version ') return 0 ;;
  esac
  [[ $1 == cat && " $* " =~ \ --max-rows[\ =][0-9]{1,3}\  ]]
}

# archive_classes FOLDER_OF_JARS FOLDER: leaves an archive of the classes that common commands load, the list of plugins
# and the codecs' native libraries in FOLDER. They halve the time of a brief command, but everything works without them.
archive_classes() {
  mkdir "$2/rehearsal"
  "$java" "${jvm[@]}" -XX:DumpLoadedClassList="$2/rehearsal/classes" -Djava.io.tmpdir="$2/rehearsal" \
    -Dsluice.listings="$2" -cp "$1/*" io.sluice.cli.internal.Rehearsal "$2/rehearsal" &&
    "$java" "${jvm[@]}" -Xshare:dump -XX:SharedClassListFile="$2/rehearsal/classes" \
      -XX:SharedArchiveFile="$2/classes.jsa" -cp "$1/*" || true
  rm -rf "$2/rehearsal"
}

use_archive() {
  jvm+=(-Dsluice.listings="$1" -XX:SharedArchiveFile="$1/classes.jsa" -Xshare:auto -Dorg.xerial.snappy.lib.path="$1")
  # Moving the archive to a random address takes a tenth of the time of a brief command.
  jvm+=(-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0)
  if [[ -f $1/zstd.native ]]; then
    jvm+=(-DZstdNativePath="$1/zstd.native")
  fi
}

# launch FOLDER_OF_JARS [JVM_FLAG...] -- [ARGUMENT...]
launch() {
  local jars=$1
  shift
  while [[ $1 != -- ]]; do
    jvm+=("$1")
    shift
  done
  shift

  open_for_arrow "$jars"
  # Room for the deepest nesting that the options allow.
  jvm+=(-Xss16m)
  # Less inlining makes smaller compilations, which finish in time to matter: JSON Lines converts in a quarter less time.
  jvm+=(-XX:FreqInlineSize=100)
  # The compiler shares the cores with the work. Leaving lukewarm code alone saves a tenth of a conversion's CPU time.
  jvm+=(-XX:Tier4InvocationThreshold=60000 -XX:Tier4MinInvocationThreshold=3000 -XX:Tier4CompileThreshold=100000)
  if [[ $# -gt 0 ]] && is_brief "$@"; then
    # It would only take the other core, and a tenth more time.
    jvm+=(-XX:TieredStopAtLevel=1)
  fi
  case "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" in
    *+Use*GC*) ;;
    # G1 is no faster here, and converts CSV in 450 MB against 280. Left to itself, this collector grows the heap to
    # gigabytes for garbage, and touching them costs more than it saves.
    *) jvm+=(-XX:+UseParallelGC -XX:GCTimeRatio=9 -XX:YoungGenerationSizeSupplement=0) ;;
  esac
  if [[ -t 2 && ${TERM:-dumb} != dumb ]]; then
    jvm+=(-Dsluice.progressWidth="$(terminal_width)")
  fi
  if [[ -t 1 ]]; then
    jvm+=(-Dsluice.outputWidth="$(terminal_width)")
  fi

  # In the bare C locale, Java cannot name a file with letters beyond ASCII.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) export LC_ALL=C.UTF-8 ;;
  esac

  set -f
  # shellcheck disable=SC2086 # JAVA_OPTS is a list of words.
  exec "$java" "${jvm[@]}" ${JAVA_OPTS:-} -cp "$jars/*" io.sluice.cli.internal.Main "$@"
}
