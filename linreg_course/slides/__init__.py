"""The lecture decks as reveal.js pages, built by Sphinx."""
