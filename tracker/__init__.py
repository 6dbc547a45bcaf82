"""Sawbones. These modules are internal: the offered interface is the command line and the campaign file."""

__version__ = "2.0.0"
