arrow_schema_version: "1.0.0"
layout: "examples"
compression: "snappy"
shard_size: 2
rows: 3
rejected: 0
dropped_columns: []
shards:
- path: "train-00000.parquet"
  rows: 2
  bytes: 7664
  sha256: "bf6f7fda24669f1c3a7e921ca607fcaa4b3023fa1bfc911d67ae90c3431139c7"
- path: "train-00001.parquet"
  rows: 1
  bytes: 7406
  sha256: "3932a6026ab90eebd2ba75483e8e4cf455060d239b62272737ef70eeb1130062"
