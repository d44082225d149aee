"""How an archive is kept: a manifest, Parquet under DuckDB, and Tantivy."""
