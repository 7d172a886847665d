# shellcheck shell=bash
# Starts the JVM, for both the package and the launcher in the source tree.
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

# The JVM logs to standard output unless told otherwise, and that is for data.
jvm=('-Xlog:disable' '-Xlog:all=error:stderr' '-Xlog:cds*=off:stderr' -XX:+DisplayVMOutputToStderr
  -XX:-UsePerfData --enable-native-access=ALL-UNNAMED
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
  jvm+=(-Xss16m)
  # The compilers share the cores with the work. Leaving lukewarm code alone gets the hot loops compiled sooner.
  jvm+=(-XX:Tier3InvocationThreshold=2000 -XX:Tier3MinInvocationThreshold=400 -XX:Tier3CompileThreshold=15000
    -XX:Tier4InvocationThreshold=60000 -XX:Tier4MinInvocationThreshold=3000 -XX:Tier4CompileThreshold=100000
    -XX:Tier3BackEdgeThreshold=6000)
  # Less inlining and unrolling make smaller compilations, which finish in time to matter.
  jvm+=(-XX:LoopMaxUnroll=4 -XX:MaxRecursiveInlineLevel=0 -XX:FreqInlineSize=100)
  if [[ $# -gt 0 ]] && is_brief "$@"; then
    jvm+=(-XX:TieredStopAtLevel=1)
  fi
  case "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" in
    *+Use*GC*) ;;
    # Left to itself, this collector grows the heap to gigabytes for garbage, and touching them costs more than it saves.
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
