"""What is done to the store as a whole: measuring, pruning, backups and migrations."""
