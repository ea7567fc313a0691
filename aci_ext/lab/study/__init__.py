"""The ablation study: what is run, what is measured, and how it is judged."""
