arrow_schema_version: null
layout: "plain"
compression: "zstd"
shard_size: 2
rows: 3
rejected: 0
dropped_columns: []
shards:
- path: "part-00000.parquet"
  rows: 2
  bytes: 6307
  sha256: "9d60b739a79cb2c9e892b92a4e39c05129f0d31bee0d25034e95373261462f7a"
- path: "part-00001.parquet"
  rows: 1
  bytes: 5929
  sha256: "ae5ee2cc0e488c8b22ba34ff356c515c8fa00877e0df7da3d68b01c293d6110c"
