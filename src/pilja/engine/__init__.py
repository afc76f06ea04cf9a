"""Configuration, rules, suppression, new against old, fixes and the cache."""
