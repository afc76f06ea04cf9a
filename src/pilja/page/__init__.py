"""Text in; front matter, tokens and prose out, all with offsets into the source."""
