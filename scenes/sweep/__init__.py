"""Many runs of many scenes, on local processes or on a Dask cluster, to one CSV file."""
