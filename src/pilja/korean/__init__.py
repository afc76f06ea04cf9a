"""Korean grammar: morphology, particles, pronouns and sentence endings."""
