"""The course as a static website, built by Sphinx."""
