"""Read-only views of a site's files: the disk, git, or memory."""
