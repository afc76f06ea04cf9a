"""Hugo's view of a tree: languages, pages, pairs, URLs and resources."""
