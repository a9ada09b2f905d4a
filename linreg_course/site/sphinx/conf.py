"""Sphinx configuration for the site. The builder has already executed the notebooks."""

project = "Linear regression"
html_title = "Linear regression, one slider at a time"
extensions = ["myst_nb"]

nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
myst_heading_slug_func = "linreg_course.site.page_sources.slugify_heading"
mathjax_path = "mathjax/tex-chtml.js"  # served from the site itself
mathjax_options = {"defer": "defer"}
mathjax3_config = {"options": {"enableMenu": False}}  # the menu loads scripts on demand

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "navbar_persistent": [],  # the sidebar has the search field
    "footer_content_items": [],
}
html_static_path = ["static"]
html_css_files = ["course.css"]
html_js_files = [("course.js", {"defer": "defer"})]
html_copy_source = False
html_show_copyright = False
html_use_index = False
html_show_search_summary = False  # summaries use fetch(), which browsers block on file:// URLs
