"""Cut batches for labellers, and merge their answers into the seeds."""
