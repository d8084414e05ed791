"""Measurements. Run each as `python -m bench.<name>` from the project's folder."""
