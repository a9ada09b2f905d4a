"""Sphinx configuration for the lecture decks."""

extensions = ["myst_parser", "sphinx_revealjs", "linreg_course.slides.sphinx_extension"]
exclude_patterns = ["README.md", "shared"]  # Markdown that is not a deck
exclude_patterns += ["revealjs/css", "**/theme", "**/highlight", "**.map"]  # unused reveal.js files
suppress_warnings = ["toc.not_included"]

myst_enable_extensions = ["dollarmath"]
mathjax_path = "mathjax/tex-chtml.js"
mathjax_options = {"defer": "defer"}
mathjax3_config = {
    "options": {"enableMenu": False},
    "chtml": {"matchFontHeight": False, "scale": 1.1},  # hidden slides cannot be measured
}

html_copy_source = False
revealjs_static_path = ["static"]
revealjs_style_theme = "deck.css"
revealjs_script_files = ["deck.js"]
revealjs_script_plugins = [{"name": "RevealNotes", "src": "revealjs/plugin/notes/notes.js"}]
revealjs_script_conf = """{
    width: 1280, height: 720, margin: 0, maxScale: 4, center: false, display: "flex",
    navigationMode: "linear", transition: "none", hash: true, controls: false, slideNumber: "c",
    scrollActivationWidth: null, pdfSeparateFragments: false, pdfMaxPagesPerSlide: 1,
}"""
