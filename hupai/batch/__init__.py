"""Scoring a whole folder of photos, on every core or on a cluster, in a run that can resume."""
