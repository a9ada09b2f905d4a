"""Constants of an explorer's MIME bundle, by which the server extension recognizes its output."""

WIDGET_VIEW_MIME_TYPE = "application/vnd.jupyter.widget-view+json"
EXPLORER_TEXT_PREFIX = "A live figure."  # in text/plain; other widgets lack it
