"""Writes messages in XCDR2 with Cyclone DDS's serializer. Run it from the module's folder.

It needs a C compiler, and Debian's cyclonedds-dev and cyclonedds-tools (0.10).
"""

import subprocess
import tempfile
from pathlib import Path

IDL = """
@%s struct Inner { int8 tag; double x; };
@%s struct Whole { boolean flag; int64 big; string name; Inner one; sequence<double> numbers;
  sequence<string> words; sequence<Inner> many; Inner two[2]; sequence<uint8> blob; short last; };
"""
PROGRAM = r"""
#include <stdio.h>
#include "dds/dds.h"
#include "dds/ddsi/ddsi_cdrstream.h"
#include "whole.h"

static void print(const dds_ostream_t *out) {
  for (uint32_t i = 0; i < out->m_index; i++) printf("%02x", out->m_buffer[i]);
  puts("");
}

int main(void) {
  double numbers[] = {1.5, 2.5};
  char *words[] = {"a", "bc"};
  Inner many[] = {{2, 3.5}};
  uint8_t blob[] = {1, 2, 3};
  Whole message = {true, -(1LL << 40), "né", {1, 0.5}, {2, 2, numbers}, {2, 2, words}, {1, 1, many},
                   {{3, 4.5}, {4, 5.5}}, {3, 3, blob}, -7};
  dds_ostreamBE_t big;
  dds_ostreamBE_init(&big, 0, 2);
  dds_stream_writeBE(&big, (const char *) &message, Whole_desc.m_ops);
  print(&big.x);
  dds_ostreamLE_t little;
  dds_ostreamLE_init(&little, 0, 2);
  dds_stream_writeLE(&little, (const char *) &message, Whole_desc.m_ops);
  print(&little.x);
}
"""
REPRESENTATIONS = {"final": 6, "appendable": 8, "mutable": 10}


def lines(outer: str, inner: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "whole.idl").write_text(IDL % (inner, outer))
        Path(folder, "main.c").write_text(PROGRAM)
        bodies = subprocess.run("idlc whole.idl && cc main.c whole.c -lddsc -o main && ./main",
                                shell=True, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout.split()
    return [f"{outer},{inner},{REPRESENTATIONS[outer] + order:04x}0000{body}\n" for order, body in enumerate(bodies)]


if __name__ == "__main__":
    pairs = "final final", "appendable appendable", "appendable final", "final appendable", "mutable mutable", "mutable final"
    Path("src/test/resources/xcdr2.csv").write_text("".join(line for pair in pairs for line in lines(*pair.split())))
