"""All that people bring, read into the notation of `rules`. Nothing is dropped in silence."""
