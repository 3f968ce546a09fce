# The sheet loaders.
